"""A model from the book's notebook, against an independent version of the book's prediction."""

import random
from types import SimpleNamespace

import pytest
import torch
from torch import nn

from seq2seq import Seq2SeqError, Translator, save_book_model
from seq2seq.probes.gates import gate_activity
from seq2seq.probes.loss import loss_of_pairs

RESERVED = ["<unk>", "<pad>", "<bos>", "<eos>"]
ENGLISH = SimpleNamespace(idx_to_token=[*RESERVED, ".", "go", "i'm", "home", "he's", "calm", "!"])
FRENCH = SimpleNamespace(idx_to_token=[*RESERVED, "!", ".", "va", "je", "suis", "l'", "moi", "il"])
NUM_STEPS = 6


def notebook_net():
    net = nn.Module()
    net.encoder = nn.ModuleDict({"embedding": nn.Embedding(11, 8), "rnn": nn.GRU(8, 12, 2)})
    net.decoder = nn.ModuleDict(
        {"embedding": nn.Embedding(12, 8), "rnn": nn.GRU(20, 12, 2), "dense": nn.Linear(12, 12)}
    )
    for weight in net.parameters():
        nn.init.normal_(weight, std=0.8)  # large enough for the output to depend on everything
    return net


@torch.no_grad()
def predict(net, sentence):
    words = ENGLISH.idx_to_token
    ids = [words.index(word) if word in words else 0 for word in sentence.lower().split(" ")]
    ids = ([*ids, 3] + [1] * NUM_STEPS)[:NUM_STEPS]
    _, hidden = net.encoder.rnn(net.encoder.embedding(torch.tensor(ids)))
    token, said = 2, []
    while len(said) < NUM_STEPS:
        step = torch.cat((net.decoder.embedding.weight[token], hidden[-1]))
        output, hidden = net.decoder.rnn(step[None], hidden)
        token = int(net.decoder.dense(output).argmax())
        if token == 3:
            break
        said.append(FRENCH.idx_to_token[token])
    return " ".join(said), hidden


@pytest.mark.filterwarnings("ignore:As in the book")
@pytest.mark.parametrize("seed", range(3))
def test_it_predicts_token_for_token_what_the_book_does(tmp_path, seed):
    torch.manual_seed(seed)
    net, generator = notebook_net(), random.Random(seed)
    save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    translator = Translator.from_pretrained(tmp_path)
    words = ["go", "I'm", "home", "he's", "calm", "zebra", "GO"]
    sentences = [" ".join(generator.choices(words, k=n % 8 + 1)) + " ." for n in range(40)]
    sentences += ["go ! go home .", "42 ."]
    expected = [predict(net, sentence)[0] for sentence in sentences]
    assert len(set(expected)) > 5
    assert translator.translate(sentences) == expected
    assert [translator.trace(sentence).text for sentence in sentences] == expected


def test_the_views_show_the_books_behaviour(tmp_path):
    net = notebook_net()
    translator = save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    trace = translator.trace("go home .")
    assert all(step.probability >= step.alternatives[0].probability for step in trace.steps)
    hidden = gate_activity(translator, trace, "decoder").gates.hidden[:, -1]
    assert torch.allclose(hidden, predict(net, "go home .")[1], atol=1e-4)
    assert loss_of_pairs(translator, [("go .", "va !")], 8).rows[0].source_weights == [1] * 8
    assert translator.trace("go " * 9).notes[0].kind == "truncated"


def test_swapped_vocabularies_are_refused(tmp_path):
    with pytest.raises(Seq2SeqError, match="two vocabularies"):
        save_book_model(notebook_net(), FRENCH, ENGLISH, NUM_STEPS, tmp_path)
