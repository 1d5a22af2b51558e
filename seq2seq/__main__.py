from seq2seq.cli.commands import main

main()
