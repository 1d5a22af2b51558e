"""How a decoder starts from an encoder of another size."""

import torch
from torch import Tensor, nn

from seq2seq.model.cells import RnnState


class Bridge(nn.Module):
    """Learns a map from all of the encoder's last state to all of the decoder's first."""

    def __init__(self, encoder: nn.RNNBase, decoder: nn.RNNBase, attends: bool) -> None:
        super().__init__()
        self.num_hiddens, self.to_lstm = _units(decoder), decoder.mode == "LSTM"
        self.state = nn.Linear(_state_size(encoder), _state_size(decoder))
        self.output: nn.Linear | None = None
        if attends and _units(encoder) != _units(decoder):  # only attention reads the outputs
            self.output = nn.Linear(_units(encoder), _units(decoder), bias=False)

    def forward(self, output: Tensor, state: RnnState) -> tuple[Tensor, RnnState]:
        """Takes what the encoder returns, and gives it in the decoder's sizes."""
        layers = state if isinstance(state, Tensor) else torch.cat(state)
        whole = layers.permute(1, 0, 2).flatten(1)  # (batch, the encoder's layers * hidden)
        whole = self.state(whole).tanh()  # (batch, the decoder's layers * hidden)
        layers = whole.unflatten(1, (-1, self.num_hiddens)).permute(1, 0, 2).contiguous()
        if self.output is not None:
            output = self.output(output)
        half = len(layers) // 2
        return output, (layers[:half], layers[half:]) if self.to_lstm else layers


def needs_bridge(encoder: nn.RNNBase, decoder: nn.RNNBase) -> bool:
    """A decoder that only has fewer layers needs none: it starts from the encoder's top ones."""
    same_kind = (encoder.mode == "LSTM") == (decoder.mode == "LSTM")
    fits = _units(encoder) == _units(decoder) and encoder.num_layers >= decoder.num_layers
    return not (same_kind and fits)


def _units(rnn: nn.RNNBase) -> int:
    return rnn.hidden_size * (2 if rnn.bidirectional else 1)


def _state_size(rnn: nn.RNNBase) -> int:
    return rnn.num_layers * _units(rnn) * (2 if rnn.mode == "LSTM" else 1)
