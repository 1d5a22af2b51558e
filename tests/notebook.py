"""A stand-in for the book's notebook: its interfaces and its traps, on a tiny task."""

import random
import threading

import torch
from torch import nn

NUM_STEPS = 7
WORDS = {"red": "rouge", "blue": "bleu", "cat": "chat", "dog": "chien", "go": "va", "i'm": "suis"}


class Vocab:
    def __init__(self, words, special=("<unk>", "<pad>", "<bos>", "<eos>"), order=list):
        self.idx_to_token = order([*special, *words])

    def __len__(self):
        return len(self.idx_to_token)

    def __getitem__(self, word):
        return self.idx_to_token.index(word if word in self.idx_to_token else "<unk>")

    def padded(self, words):
        """Exactly NUM_STEPS ids, and how many are real."""
        ids = [self[word] for word in [*words, "<eos>"]]
        return (ids + [self["<pad>"]] * NUM_STEPS)[:NUM_STEPS], len(ids)


ENGLISH, FRENCH = Vocab([".", "!", *WORDS]), Vocab([".", *WORDS.values()])
WITHOUT_BOS = Vocab([".", "!", "?", *WORDS], ("<unk>", "<pad>", "<eos>"), sorted)  # as 10.7's


class Encoder(nn.Module):
    """It reads its padding."""

    def __init__(self, vocab_size, embed_size, num_hiddens, num_layers, dropout=0):
        super().__init__()
        self.embedding = nn.Embedding(vocab_size, embed_size)
        self.rnn = nn.GRU(embed_size, num_hiddens, num_layers, dropout=dropout)

    def forward(self, X, *args):
        return self.rnn(self.embedding(X.T))


class Decoder(nn.Module):
    """Its context is the top layer of whatever state it is given."""

    def __init__(self, vocab_size, embed_size, num_hiddens, num_layers, dropout=0):
        super().__init__()
        self.embedding = nn.Embedding(vocab_size, embed_size)
        self.rnn = nn.GRU(embed_size + num_hiddens, num_hiddens, num_layers, dropout=dropout)
        self.dense = nn.Linear(num_hiddens, vocab_size)

    def init_state(self, enc_outputs, *args):
        return enc_outputs[1]

    def forward(self, X, state):
        context = state[-1].expand(X.shape[1], -1, -1)
        output, state = self.rnn(torch.cat((self.embedding(X.T), context), 2), state)
        return self.dense(output).transpose(0, 1), state


class LstmEncoder(Encoder):
    def __init__(self, vocab_size, embed_size, num_hiddens, num_layers, dropout=0):
        super().__init__(vocab_size, embed_size, num_hiddens, num_layers)
        self.rnn = nn.LSTM(embed_size, num_hiddens, num_layers, dropout=dropout)


class LstmDecoder(Decoder):
    """The exercise, as readers solve it: the context is the top layer of the hidden half."""

    def __init__(self, vocab_size, embed_size, num_hiddens, num_layers, dropout=0):
        super().__init__(vocab_size, embed_size, num_hiddens, num_layers)
        self.rnn = nn.LSTM(embed_size + num_hiddens, num_hiddens, num_layers, dropout=dropout)

    def forward(self, X, state):
        context = state[0][-1].expand(X.shape[1], -1, -1)
        output, state = self.rnn(torch.cat((self.embedding(X.T), context), 2), state)
        return self.dense(output).transpose(0, 1), state


class BahdanauDecoder(Decoder):
    """Section 10.4's. Its attention is masked, and it keeps its weights, gradient and all."""

    def __init__(self, vocab_size, embed_size, num_hiddens, num_layers, dropout=0):
        super().__init__(vocab_size, embed_size, num_hiddens, num_layers, dropout)
        sizes = {"W_k": num_hiddens, "W_q": num_hiddens, "w_v": 1}
        maps = {name: nn.Linear(num_hiddens, size, bias=False) for name, size in sizes.items()}
        self.attention = nn.ModuleDict(maps)

    def init_state(self, enc_outputs, valid_len):
        return enc_outputs[0].transpose(0, 1), enc_outputs[1], valid_len

    def forward(self, X, state):
        (memory, hidden, valid_len), maps = state, self.attention
        padding = torch.arange(memory.shape[1]) >= valid_len[:, None]
        logits, self.attention_weights = [], []
        for token in X.T:
            scores = maps["w_v"]((maps["W_q"](hidden[-1])[:, None] + maps["W_k"](memory)).tanh())
            weights = scores[:, :, 0].masked_fill(padding, -1e6).softmax(dim=1)
            context = (weights[:, :, None] * memory).sum(dim=1)
            output, hidden = self.rnn(torch.cat((context, self.embedding(token)), 1)[None], hidden)
            logits.append(self.dense(output[0]))
            self.attention_weights.append(weights[:, None])
        return torch.stack(logits, dim=1), [memory, hidden, valid_len]


class Net(nn.Module):
    def __init__(self, encoder, decoder):
        super().__init__()
        self.encoder, self.decoder = encoder, decoder

    def forward(self, enc_X, dec_X, *args):
        return self.decoder(dec_X, self.decoder.init_state(self.encoder(enc_X, *args), *args))


class Wrapper(nn.Module):
    def __init__(self, rnn):
        super().__init__()
        self.rnn = rnn

    def forward(self, inputs):
        return self.rnn(inputs)


class EnglishEncoder(Encoder):
    """The English edition's GRU lies one module deeper."""

    def __init__(self, *sizes):
        super().__init__(*sizes)
        self.rnn = Wrapper(self.rnn)


class EnglishDecoder(Decoder):
    """Its state keeps the encoder's outputs, so its context does not drift."""

    def init_state(self, enc_outputs, *args):
        return enc_outputs

    def forward(self, X, state):
        context = state[0][-1].expand(X.shape[1], -1, -1)
        output, hidden = self.rnn(torch.cat((self.embedding(X.T), context), 2), state[1])
        return self.dense(output).transpose(0, 1), [state[0], hidden]


class EnglishNet(Net):
    """It gives only the logits, and holds a plot that cannot be copied."""

    def __init__(self, encoder, decoder):
        super().__init__(encoder, decoder)
        self.board = threading.Lock()

    def forward(self, *inputs):
        return super().forward(*inputs)[0]


def xavier_init_weights(layer):
    """As the book's, it goes by a layer's exact type."""
    if type(layer) is nn.Linear:
        nn.init.xavier_uniform_(layer.weight)
    if type(layer) is nn.GRU:
        for name in layer._flat_weights_names:
            if "weight" in name:
                nn.init.xavier_uniform_(layer._parameters[name])


def train(net, loss, steps=60, english=ENGLISH):
    """The training cell. Gives the loss a token at each step."""
    generator, curve = random.Random(0), []
    net.apply(xavier_init_weights)
    optimizer = torch.optim.Adam(net.parameters(), lr=0.02)
    net.train()
    for _ in range(steps):
        sources = [generator.choices(list(WORDS), k=generator.randint(1, 3)) for _ in range(32)]
        targets = [[WORDS[word] for word in source] for source in sources]
        X, X_valid_len = _tensors(english.padded([*source, "."]) for source in sources)
        Y, Y_valid_len = _tensors(FRENCH.padded([*target, "."]) for target in targets)
        dec_input = torch.cat([torch.full((len(Y), 1), FRENCH["<bos>"]), Y[:, :-1]], 1)
        optimizer.zero_grad()
        Y_hat = net(X, dec_input, X_valid_len)
        Y_hat = Y_hat if isinstance(net, EnglishNet) else Y_hat[0]
        total = loss(Y_hat, Y, Y_valid_len).sum()
        total.backward()
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        optimizer.step()
        curve.append(total.item() / Y_valid_len.sum().item())
    return curve


@torch.no_grad()
def predict(net, sentence, english=ENGLISH):
    """The prediction cell. Gives the translation, each step's logits and the last state."""
    net.eval()
    X, valid_len = _tensors([english.padded(sentence.lower().split(" "))])
    state = net.decoder.init_state(net.encoder(X, valid_len), valid_len)
    token, said, steps = torch.tensor([[FRENCH["<bos>"]]]), [], []
    while len(said) < NUM_STEPS:
        logits, state = net.decoder(token, state)
        token = logits.argmax(dim=2)
        steps.append(logits[0, 0])
        if token.item() == FRENCH["<eos>"]:
            break
        said.append(FRENCH.idx_to_token[token.item()])
    return " ".join(said), torch.stack(steps), state


def _tensors(rows):
    return [torch.tensor(column) for column in zip(*rows, strict=True)]
