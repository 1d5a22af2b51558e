"""The quick route gives the plain model's numbers, whatever has been done to that model."""

import copy
import gc
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn
from torch.nn.utils import parametrizations, prune

from seq2seq import Translator
from seq2seq.checkpoint.config import Architecture
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.fast import accelerate, packing
from seq2seq.fast.gru import QuickGRU
from seq2seq.fast.lstm import QuickLSTM
from tests.conftest import bundled

has_fbgemm = pytest.mark.skipif(
    torch.backends.quantized.engine not in ("x86", "fbgemm"), reason="FBGEMM needs x86"
)
TEXT = "We walk home."
WIDTH = 128  # the narrowest matrix that is packed


def loaded(architecture):
    """As a checkpoint gives it: fp32 weights that hold fp16 values."""
    weights = {name: weight.half() for name, weight in architecture.build().state_dict().items()}
    return architecture.build_from(weights).eval()


@pytest.fixture
def translator():
    """One of its own, as these tests edit it. It has been used, so its weights are packed."""
    classic = bundled("en-fr-classic")
    sizes = {"embed_size": WIDTH, "num_hiddens": WIDTH, "encoder_layers": 2, "decoder_layers": 2}
    options = {"attention": True, "tied_embeddings": False, "bidirectional": False}
    architecture = classic.config.architecture.model_copy(update=sizes | options)
    config = classic.config.model_copy(update={"architecture": architecture, "beam_size": 1})
    own = Translator(Checkpoint(config, loaded(architecture), classic.codec))
    own.trace(TEXT)
    return own


def checked_losses(translator):
    """A trace's first losses, once the search and the trace have agreed with `forward`."""
    trace, target = translator.trace(TEXT), translator.codec.target
    ids = torch.tensor(trace.target_ids)
    decoder_input = torch.tensor([[target.bos_id, *trace.target_ids[:-1]]])
    with torch.no_grad():
        logits = translator.model(torch.tensor([trace.source_ids]), decoder_input)[0][0].float()
    losses = torch.tensor([step.loss for step in trace.steps])
    expected = nn.functional.cross_entropy(logits, ids, reduction="none")
    torch.testing.assert_close(losses, expected, atol=1e-4, rtol=0)
    logits[:, list(target.never_emitted)] = -torch.inf
    assert logits.argmax(dim=1).tolist() == ids.tolist()
    assert translator.translate_in_detail([TEXT])[0].text == trace.text
    return losses[:1]


@given(
    width=st.sampled_from([6, WIDTH, 2 * WIDTH]),
    layers=st.sampled_from([(1, 1), (2, 1), (2, 2), (1, 2)]),
    shared=st.fixed_dictionaries(
        {
            "cell": st.sampled_from(["gru", "gru", "lstm", "rnn"]),
            "bidirectional": st.booleans(),
            "encoder_hiddens": st.sampled_from([None, None, WIDTH]),
        }
    ),
    decoder=st.just({"attention": "additive"})
    | st.fixed_dictionaries(
        dict.fromkeys(["attention", "tied_embeddings"], st.booleans())
        | {"output_layer": st.sampled_from(["linear", "mlp"])}
    ),
    lengths=st.lists(st.integers(0, 6), min_size=1, max_size=4),
    steps=st.integers(1, 4),
    masked=st.booleans(),
)
def test_both_routes_give_the_same_numbers(width, layers, shared, decoder, lengths, steps, masked):
    model = loaded(
        Architecture(
            embed_size=width,
            num_hiddens=width,
            encoder_layers=layers[0],
            decoder_layers=layers[1],
            source_vocab_size=9,
            target_vocab_size=9,
            **shared,
            **decoder,
        )
    )
    source, target = torch.randint(9, (len(lengths), 5)), torch.randint(9, (len(lengths), steps))
    valid_len = torch.tensor(lengths) if masked else None
    expected, expected_state = model(source, target, valid_len)
    with torch.inference_mode():
        quick = accelerate(model)
        logits, state = quick(source, target, valid_len)
    if shared["cell"] == "gru":
        assert type(quick.encoder.rnn) is type(quick.decoder.rnn) is QuickGRU
    assert (type(quick.decoder.rnn) is QuickLSTM) == (shared["cell"] == "lstm")
    torch.testing.assert_close(
        (logits, state.rnn_state, state.attention),
        (expected, expected_state.rnn_state, expected_state.attention),
        atol=1e-4,
        rtol=1e-4,
    )


def test_a_translators_model_is_plain_torch(french):
    french.translate(TEXT)
    leaves = {type(layer) for layer in french.model.modules() if not list(layer.children())}
    assert leaves == {nn.Embedding, nn.GRU, nn.Linear, nn.LayerNorm}
    assert {type(weight) for weight in french.model.parameters()} == {nn.Parameter}
    assert type(french.model.decoder.rnn) is nn.GRU


@has_fbgemm
def test_a_loaded_model_packs_once_multiplies_through_fbgemm_and_gives_no_warning(monkeypatch):
    with warnings.catch_warnings(), torch.inference_mode():
        warnings.simplefilter("error")
        french = Translator.from_pretrained("en-fr")
        first = french.trace("Thank you.")
        french.model(torch.tensor([first.source_ids]), torch.tensor([[2]]))  # reads; edits nothing
    monkeypatch.delattr(nn.functional, "linear")
    monkeypatch.setattr(packing._FBGEMM, "linear_prepack_fp16", None)
    assert french.trace("Thank you.") == first


@has_fbgemm
def test_packing_keeps_every_fp16_value():
    values = torch.arange(-(2**15), 2**15, dtype=torch.int16).view(torch.float16).float()
    weight = nn.Parameter(values[values.isfinite()].view(-1, WIDTH))
    with torch.inference_mode():
        assert packing._packed(weight, None) is not None
        assert torch.equal(packing.product(weight, None)(torch.eye(WIDTH)).T, weight)


@torch.inference_mode()
def test_weights_that_fp16_would_round_are_not_packed():
    weight = nn.Parameter(torch.full((1, WIDTH), 1.0001))
    assert torch.equal(packing.product(weight, None)(torch.eye(WIDTH)).T, weight)


@has_fbgemm
def test_no_copy_is_kept_of_a_narrow_matrix_an_unpacked_model_or_a_model_that_is_gone():
    gc.collect()
    before, kept_unpacked, wide = len(packing._COPIES), nn.Linear(WIDTH, 2), nn.Linear(WIDTH, 2)
    packing.keep_unpacked(kept_unpacked)
    layers = [nn.Linear(2, 1000), kept_unpacked, wide]
    for index in range(len(layers)):
        packing.product(layers[index].weight, layers[index].bias)
    assert len(packing._COPIES) == before + 1
    del wide, layers
    gc.collect()
    assert len(packing._COPIES) == before


def test_without_fbgemm_the_numbers_are_the_same(translator, monkeypatch):
    expected = checked_losses(translator)
    monkeypatch.setattr(packing, "_CAN_PACK", False)
    monkeypatch.setattr(packing, "_FBGEMM", None)
    torch.testing.assert_close(checked_losses(translator), expected)


def train_a_step(model):
    model(torch.tensor([[50, 60, 3]]), torch.tensor([[2, 90]]))[0].sum().backward()
    with torch.inference_mode():
        accelerate(model)
    torch.optim.AdamW(model.parameters(), 0.01, fused=True).step()
    model.zero_grad()


def assign(owner, name, value):
    setattr(owner, name, value(getattr(owner, name)))


def edit_through_an_older_view(view_of):
    def edit(model):
        view = view_of(model.decoder.dense.weight)
        with torch.inference_mode():
            accelerate(model)
        view *= 2

    return edit


def swap(half, layer):
    return lambda model: setattr(getattr(model, half), "rnn", layer().eval())


class Doubled(nn.Linear):
    def forward(self, input):
        return 2 * super().forward(input)


def halve_output(layer, inputs, result):
    return result[0] / 2, result[1]


def replace_forward(model):
    forward = model.decoder.dense.forward
    model.decoder.dense.forward = lambda features: 2 * forward(features)


CHANGES = {
    "in place": lambda m: nn.init.zeros_(m.decoder.rnn.weight_hh_l0),
    "through data": lambda m: m.decoder.readout.weight.data[:9].zero_(),
    "through numpy": edit_through_an_older_view(lambda weight: weight.detach().numpy()),
    "through an older view": edit_through_an_older_view(lambda weight: weight.data[:]),
    "in shared memory": edit_through_an_older_view(lambda weight: weight.share_memory_().data),
    "new data": lambda m: assign(m.encoder.rnn.weight_ih_l0, "data", torch.neg),
    "transposed": lambda m: assign(m.decoder.attention.key.weight, "data", torch.t),
    "a new weight": lambda m: assign(m.decoder.rnn, "weight_ih_l1", lambda w: nn.Parameter(-w)),
    "the bias": lambda m: m.decoder.dense.bias.data.mul_(9),
    "the bias's data": lambda m: assign(m.decoder.readout.bias, "data", torch.neg),
    "a new bias": lambda m: assign(m.decoder.readout, "bias", lambda b: nn.Parameter(-b)),
    "a state dict": lambda m: m.load_state_dict({k: v / 2 for k, v in m.state_dict().items()}),
    "a fused optimizer": train_a_step,
    "another GRU": swap("decoder", lambda: nn.GRU(2 * WIDTH, WIDTH, 1)),
    "a GRU without biases": swap("encoder", lambda: nn.GRU(WIDTH, WIDTH, 2, bias=False)),
    "a plain RNN": swap("decoder", lambda: nn.RNN(2 * WIDTH, WIDTH, 2)),
    "a subclass": lambda m: setattr(m.decoder, "readout", Doubled(2 * WIDTH, WIDTH)),
    "a replaced forward": replace_forward,
    "a pruned GRU": lambda m: prune.l1_unstructured(m.decoder.rnn, "weight_ih_l0", 0.8),
    "a pruned dense": lambda m: prune.l1_unstructured(m.decoder.dense, "weight", 0.8),
    "a parametrization": lambda m: parametrizations.spectral_norm(m.decoder.dense).eval(),
    "a hook on a GRU": lambda m: m.encoder.rnn.register_forward_hook(halve_output),
    "a hook on a half": lambda m: m.decoder.register_forward_hook(halve_output),
    "a hook before": lambda m: m.decoder.dense.register_forward_pre_hook(lambda _, x: -x[0]),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_to_the_model_shows_at_once(translator, change):
    before = checked_losses(translator)
    change(translator.model)
    assert not torch.allclose(checked_losses(translator), before, atol=2e-4, rtol=0)


def test_a_batch_first_gru_runs_as_torch_runs_it(translator):
    encoder, source = translator.model.encoder, torch.randint(99, (3, 5))
    encoder.rnn.batch_first = True
    with torch.inference_mode():
        torch.testing.assert_close(accelerate(translator.model).encoder(source), encoder(source))


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_hook_sees_in_a_search_what_it_sees_in_forward(translator, everywhere):
    rnn, widths = translator.model.decoder.rnn, []

    def watch(layer, inputs, result):
        if layer is rnn:
            widths.append(inputs[0].shape[2])

    hook = nn.modules.module.register_module_forward_hook if everywhere else None
    with (hook or rnn.register_forward_hook)(watch):
        steps = translator.trace(TEXT).steps
    assert widths == [2 * WIDTH] * (len(steps) + 1)  # each step of the search, then the record


def test_a_hook_on_an_embedding_leaves_the_other_layers_quick(translator):
    translator.model.decoder.embedding.register_forward_pre_hook(lambda *_: None)
    with torch.inference_mode():
        decoder = accelerate(translator.model).decoder
    assert type(decoder.rnn) is QuickGRU
    assert decoder.embedding is translator.model.decoder.embedding


def test_outside_inference_mode_the_model_is_its_own_route(translator):
    assert accelerate(translator.model) is translator.model


@pytest.mark.parametrize(
    "clone",
    [
        copy.deepcopy,
        torch.inference_mode()(copy.deepcopy),
        lambda model: pickle.loads(pickle.dumps(model)),
    ],
    ids=["deepcopy", "under inference mode", "pickle"],
)
def test_a_copy_of_a_model_is_whole_and_its_own(translator, clone):
    before = checked_losses(translator)
    twin = Translator(Checkpoint(translator.config, clone(translator.model), translator.codec))
    assert torch.equal(checked_losses(twin), before)
    with torch.inference_mode():
        twin.model.decoder.dense.weight.mul_(2)
    assert not torch.allclose(checked_losses(twin), before)
    assert torch.equal(checked_losses(translator), before)


def test_threads_can_share_a_model_while_it_is_being_packed(translator):
    expected = translator.trace(TEXT)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(3):
            translator.model.load_state_dict(copy.deepcopy(translator.model.state_dict()))
            assert list(pool.map(translator.trace, [TEXT] * 4)) == [expected] * 4
