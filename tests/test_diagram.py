"""The diagram's probes, against torch's own layers stepped by hand."""

import inspect
import json
import re
from dataclasses import asdict
from itertools import product

import pytest
import torch
from pydantic_core import to_json
from torch import nn

from seq2seq import Seq2SeqError, Translator, bleu, save_book_model
from seq2seq.decoding.trace import TokenIds
from seq2seq.probes.cell import CellPlace, open_cell
from seq2seq.probes.diagram import record_diagram
from seq2seq.probes.steering import steer
from seq2seq.probes.unrolled import unroll
from seq2seq.probes.walkthrough import book_example
from seq2seq.probes.watching import SHOWN_PADS, watch
from seq2seq.ui.tabs.diagram import Diagram
from seq2seq.views import bundle
from tests import variants
from tests.conftest import bundled
from tests.notebook import ENGLISH, FRENCH, NUM_STEPS, Decoder, Encoder, Net
from tests.variants import variant

TEXT = "The cat drinks milk."
REFERENCE = "Le petit chat boit son lait."
both_models = pytest.mark.parametrize("name", ["en-fr", "en-fr-classic"])
every_variant = pytest.mark.parametrize("name", variants.VARIANTS)


@pytest.fixture
def book(tmp_path):
    net = Net(Encoder(len(ENGLISH), 8, 16, 2, 0.1), Decoder(len(FRENCH), 8, 16, 2, 0.1))
    save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    return Translator.from_pretrained(tmp_path)


def answer(translator, text=TEXT, **choices):
    target = translator.trace(text, choices.get("beam_size")).target_ids
    return Diagram(text=text, target=target, **choices).answer(translator)


@torch.no_grad()
def by_hand(translator, source, inputs, masks=None, drifting=False):
    """One token a call: the decoder's states (layers, steps, hidden), probabilities, attention."""
    state = translator.model.encode(torch.tensor([source]))
    state.drifting = drifting
    hidden, chances, weights = [], [], []
    for step, token in enumerate(inputs):
        state.mask = None if masks is None else torch.tensor([masks(step)])
        logits, state = translator.model.decoder(torch.tensor([[token]]), state)
        hidden.append(state.hidden[:, 0])
        chances.append(logits[0, 0].softmax(0))
        weights.append(state.attention)
    return torch.stack(hidden, dim=1), torch.stack(chances), weights


def ids_of(tokenizer, tokens):
    return [tokenizer.tokens.index(token) for token in tokens]


def assert_hundredths(found, expected):
    torch.testing.assert_close(torch.tensor(found) / 100, expected, atol=0.0052, rtol=0)


@both_models
def test_the_figure_holds_the_models_states_and_the_traces_numbers(name):
    translator = bundled(name)
    trace, size = translator.trace(TEXT), translator.config.architecture
    figure = unroll(translator, watch(translator, trace))
    half = size.num_hiddens // 2
    units = [*range(4), *range(half, half + 4)] if size.bidirectional else list(range(8))
    output, state = translator.model.encoder(torch.tensor([trace.source_ids]))
    hidden, _, _ = by_hand(translator, trace.source_ids, [2, *trace.target_ids[:-1]])

    assert figure.source == [*trace.source_tokens, *["<pad>"] * SHOWN_PADS]
    assert (len(figure.encoder), figure.valid_len) == (size.encoder_layers, len(trace.source_ids))
    assert_hundredths(figure.encoder[-1], output[:, 0, units])
    assert_hundredths(figure.state, state[:, 0, units])
    assert_hundredths(figure.decoder, hidden[:, :, :8])
    said = [step.token for step in trace.steps]
    assert [column.input for column in figure.columns] == ["<bos>", *said[:-1]]
    for column, step in zip(figure.columns, trace.steps, strict=True):
        assert column.output.token == step.token
        assert column.output.probability == pytest.approx(step.probability, abs=2e-4)
        if size.attention:
            assert_hundredths(column.attention, torch.tensor(step.attention))
        else:
            assert column.attention is None


def test_a_book_model_reads_its_padding_and_drifts_only_when_it_predicts(book):
    for training in (False, True):
        figure = answer(book, "go .", training=training, reference="je suis moi .").figure
        assert figure.source == ["go", ".", "<eos>", *["<pad>"] * (NUM_STEPS - 3)]
        assert (figure.valid_len, len(figure.encoder[0])) == (3, NUM_STEPS)
        assert figure.drifting is not training
        inputs = ids_of(book.codec.target, [column.input for column in figure.columns])
        source = ids_of(book.codec.source, figure.source)
        hidden, _, _ = by_hand(book, source, inputs, drifting=not training)
        assert_hundredths(figure.decoder, hidden[:, :, :8])


@both_models
def test_training_reads_the_shifted_reference_and_masks_the_paddings_loss(name):
    translator = bundled(name)
    figure = answer(translator, training=True, reference=REFERENCE).figure
    real = translator.codec.target_ids(REFERENCE)
    labels = [*real, *[0] * SHOWN_PADS]
    _, chances, _ = by_hand(translator, translator.read(TEXT).ids, [2, *labels[:-1]])
    losses = -chances[range(len(labels)), labels].log()

    columns, tokenizer = figure.columns, translator.codec.target
    assert ids_of(tokenizer, [column.input for column in columns]) == [2, *labels[:-1]]
    assert ids_of(tokenizer, [column.target.label for column in columns]) == labels
    assert [column.output.token_id for column in columns] == chances.argmax(1).tolist()
    assert [column.target.weight for column in columns] == [1] * len(real) + [0] * SHOWN_PADS
    assert [column.target.loss for column in columns] == pytest.approx(losses.tolist(), abs=1e-3)
    assert figure.loss == pytest.approx(losses[: len(real)].mean().item(), abs=1e-3)


def test_a_wrong_token_is_read_back_in_predicting_and_not_in_training(french):
    trace = french.trace(TEXT)
    wrong = french.codec.target_ids("chiens")[0]
    edits = {"wrong": (1, wrong)}
    predicted = answer(french, edits=edits)
    expected = french.trace(TEXT, prefix=[trace.target_ids[0], wrong])
    assert predicted.text == expected.text != trace.text
    assert predicted.figure.columns[2].input == expected.steps[1].token
    assert [column.changed for column in predicted.figure.columns[:2]] == [False, True]

    plain = answer(french, training=True).figure.columns
    taught = answer(french, training=True, edits=edits).figure.columns
    assert taught[1].output.token_id == wrong
    assert (taught[0], taught[2:]) == (plain[0], plain[2:])


def test_the_mistake_that_is_found_is_the_same_in_both_modes_and_wrong_in_both(french):
    recorded, trace = record_diagram(french, TEXT, REFERENCE), french.trace(TEXT)
    predicted, taught = recorded.predicting.mistaken, recorded.training.mistaken
    step, token = predicted.edits.wrong
    assert taught.edits == predicted.edits
    assert token not in (trace.target_ids[step], french.codec.target_ids(REFERENCE)[step])
    assert predicted.text == french.trace(TEXT, prefix=[*trace.target_ids[:step], token]).text
    assert recorded.predicting.plain == answer(french, reference=REFERENCE, code="sentence")
    assert recorded.bleu[2] == answer(french, reference=REFERENCE, bleu=3).bleu


@pytest.mark.parametrize(("hide", "point"), [([1], None), ([], (1, 3)), ([1, 2], (2, 1))])
def test_steering_is_greedy_decoding_under_the_mask(french, hide, point):
    trace = steer(french, TEXT, hide, point, beam_size=1)
    places = range(len(trace.source_ids))

    def masks(step):
        pointed = point and point[0] == step
        return [place == point[1] if pointed else place not in hide for place in places]

    _, chances, weights = by_hand(french, trace.source_ids, [2, *trace.target_ids[:-1]], masks)
    assert trace.target_ids == chances.argmax(1).tolist()
    for index, step in enumerate(trace.steps):
        assert step.attention == pytest.approx(weights[index][0, 0].tolist(), abs=1e-4)
        assert [weight > 0 for weight in step.attention] == masks(index)
    shown = answer(french, edits={"hidden": hide, "pointed": point}, beam_size=1)
    assert shown.text == trace.text


def test_pointing_keeps_the_earlier_tokens_of_a_beam(french):
    plain = french.trace(TEXT, 4)
    for position in range(len(plain.source_ids)):
        pointed = steer(french, TEXT, point=(3, position), beam_size=4)
        assert pointed.target_ids[:3] == plain.target_ids[:3]


def test_hiding_everything_gives_no_weight_and_no_nan(french):
    trace = steer(french, TEXT, hide=range(len(french.read(TEXT).ids)))
    assert {weight for step in trace.steps for weight in step.attention} == {0}
    assert all(step.probability > 0 for step in trace.steps)


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("en-fr-classic", {"hide": [0]}, "no attention"),
        ("en-fr", {"hide": [40]}, "source position"),
        ("en-fr", {"point": (0, -1)}, "source position"),
        ("en-fr", {"point": (90, 0)}, "translation's length"),
    ],
)
def test_steering_names_what_it_cannot_do(name, arguments, cause):
    with pytest.raises(Seq2SeqError, match=cause):
        steer(bundled(name), TEXT, **arguments)


@every_variant
@torch.no_grad()
def test_each_kind_of_model_is_unrolled_with_its_own_states_and_masks(name):
    translator = variant(name)
    size, model = translator.config.architecture, translator.model
    ids = translator.read(variants.TEXT).ids
    edits = {"hidden": [1], "pointed": (1, 2)}
    figure = answer(translator, variants.TEXT, edits=edits, beam_size=1).figure
    assert figure.source[:3] == variants.TEXT.split()[:: -1 if figure.reversed else 1]
    assert len(figure.encoder[0]) == (len(ids) if translator.reader.masks_source else 7)

    state = model.encode(*translator.reader.batch([ids]))
    assert (figure.bridged is not None) == (model.decoder.bridge is not None)
    if figure.bridged:
        assert_hundredths(figure.bridged, state.hidden[:, 0, :8])
    for step, column in enumerate(figure.columns):
        seen = [2] if step == 1 else [0, 2, 3]
        state.mask = torch.tensor([[place in seen for place in range(7)]])
        token = ids_of(translator.codec.target, [column.input])
        logits, state = model.decoder(torch.tensor([token]), state)
        assert column.output.token_id == logits.argmax()
        assert_hundredths([layer[step] for layer in figure.decoder], state.hidden[:, 0, :8])
        if size.attention:
            weights = state.attention[0, 0]
            assert_hundredths(column.attention, weights[: len(column.attention)])
    if size.attention:
        steered = steer(translator, variants.TEXT, [1], (1, 2), beam_size=1)
        assert steered.target_ids == [column.output.token_id for column in figure.columns]


def cell_by_hand(kind, weights, found):
    given = nn.functional.linear(found["input"], weights[0], weights[2])
    kept = nn.functional.linear(found["old"], weights[1], weights[3])
    if kind == "rnn":
        return {"new": (given + kept).tanh()}
    if kind == "lstm":
        i, f, c, o = (given + kept).chunk(4)
        gates = {"input_gate": i.sigmoid(), "forget": f.sigmoid(), "output": o.sigmoid()}
        cell = f.sigmoid() * found["old_cell"] + i.sigmoid() * c.tanh()
        return gates | {"candidate": c.tanh(), "cell": cell, "new": o.sigmoid() * cell.tanh()}
    given, kept = given.chunk(3), kept.chunk(3)
    reset, update = (given[0] + kept[0]).sigmoid(), (given[1] + kept[1]).sigmoid()
    candidate = (given[2] + reset * kept[2]).tanh()
    new = update * found["old"] + (1 - update) * candidate
    return {"reset": reset, "update": update, "candidate": candidate, "new": new}


@every_variant
@pytest.mark.parametrize("side", ["encoder", "decoder"])
@torch.no_grad()
def test_every_opened_cell_obeys_its_equations(name, side):
    """These models are small enough for a cell to show every unit."""
    translator = variant(name)
    run = watch(translator, TokenIds([7, 8, 9, 3], [10, 11, 5, 3]))
    rnn = getattr(translator.model, side).rnn
    directions = 1 + rnn.bidirectional
    for layer, step, way in product(range(rnn.num_layers), range(4), range(directions)):
        cell = open_cell(translator, run, CellPlace(side, layer, step, bool(way)))
        found = {name: torch.tensor(values) for name, values in cell.vectors.items()}
        expected = cell_by_hand(cell.kind, rnn.all_weights[directions * layer + way], found)
        assert found.keys() - expected.keys() <= {"input", "old", "old_cell"}
        shown = {name: found[name] for name in expected}
        torch.testing.assert_close(shown, expected, atol=5e-4, rtol=0)
    if not rnn.bidirectional:
        with pytest.raises(Seq2SeqError, match="direction"):
            open_cell(translator, run, CellPlace(side, 0, 0, backward=True))


def shapes(call):
    return [[(axis.name, axis.size) for axis in axes] for axes in call.outputs]


def test_the_books_example_has_the_shapes_that_the_book_prints():
    calls = {(call.stage, call.name): call for call in book_example().calls}
    batch, hidden = ("batch_size", 4), ("num_hiddens", 16)
    state, steps = [("num_layers", 2), batch, hidden], ("target_steps", 7)
    assert shapes(calls["encoder", "rnn"]) == [[("source_steps", 7), batch, hidden], state]
    assert shapes(calls["state", "index"]) == [[batch, hidden]]
    assert shapes(calls["decoder", "cat"]) == [[steps, batch, ("embed_size + num_hiddens", 24)]]
    assert shapes(calls["decoder", "dense"]) == [[batch, steps, ("vocab_size", 10)]]


@every_variant
@pytest.mark.parametrize("training", [False, True])
def test_each_call_is_on_its_line_and_each_axis_has_its_size(name, training):
    translator = variant(name)
    found = answer(translator, variants.TEXT, code="sentence", training=training)
    size = translator.config.architecture
    sizes = size.model_dump() | {
        "step": 1,
        "score": 1,
        "batch_size": 1,
        "source_steps": len(found.figure.encoder[0]),
        "target_steps": len(found.figure.columns) if training else 1,
        "vocab_size": size.target_vocab_size,
    }
    spellings = {"index": "[-1]", "slice": ":]", "mul": "* weights"}
    calls = found.code.calls
    assert [call.stage for call in calls if call.name == "rnn"] == ["encoder", "decoder"]
    for call in calls:
        listing = found.code.listings[call.stage]
        line = listing.lines[call.line - listing.first_line]
        if "self.attention(" not in line and "self.bridge(" not in line:
            assert spellings.get(call.name, f"{call.name}(") in line
        for axis in (axis for axes in call.inputs + call.outputs for axis in axes):
            if "self.bridge(" in line and (axis.name == "features" or "layers" in axis.name):
                continue
            layers = {"encoder": [size.encoder_layers], "decoder": [size.decoder_layers]}
            counts = layers.get(call.stage, [size.encoder_layers, size.decoder_layers])
            assert axis.size in [eval(axis.name, {"num_layers": n}, sizes) for n in counts]
    forward = inspect.getsource(type(translator.model.decoder).forward)
    assert " ".join(found.code.listings["decoder"].lines).split() == forward.split()


def test_the_code_leaves_the_callers_random_numbers_alone(french):
    book_example.cache_clear()
    before = torch.get_rng_state()
    answer(french, code="book")
    assert torch.equal(torch.get_rng_state(), before)


def test_the_reference_is_the_typed_one_then_the_examples_then_the_models(french):
    example = french.config.examples[0]
    assert answer(french, example.source, reference=" Oui. ").reference == "Oui."
    assert answer(french, example.source, reference=" ").reference == example.target
    own = answer(french, bleu=4)
    assert (own.reference, own.bleu.score) == (french.translate(TEXT), 1)
    worked = answer(french, reference=REFERENCE, bleu=2).bleu
    assert worked.label == ["le", "petit", "chat", "boit", "son", "lait", "."]
    assert worked.score == bleu(" ".join(worked.prediction), " ".join(worked.label), 2)


@both_models
@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize(
    "edits",
    [
        {"hidden": [99, -1], "pointed": (0, 99), "wrong": (0, 10**9)},
        {"pointed": (99, 0), "wrong": (99, 5)},
        {"pointed": (-1, 0), "wrong": (-1, 5)},
    ],
)
def test_choices_that_point_outside_the_sentence_are_left_out(name, training, edits):
    translator = bundled(name)
    cell = {"side": "decoder", "layer": 0, "step": 99}
    assert answer(translator, training=training, edits=edits, cell=cell) == answer(
        translator, training=training
    )


def test_a_keystrokes_record_is_small(french):
    found = answer(french, "My old friend " + "and his young sister " * 5 + "missed the train.")
    assert len(to_json(found)) < 600 * (len(found.figure.columns) + found.figure.valid_len)
    assert [asdict(found)[name] for name in ("cell", "code", "bleu")] == [None] * 3


def test_both_languages_have_each_string_with_the_same_blanks():
    def blanks(language):
        strings = json.loads((bundle.FOLDER / "locales" / language / "diagram.json").read_bytes())
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in strings.items()}

    assert blanks("en") == blanks("zh")
