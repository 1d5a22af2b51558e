import itertools
import json
import math
from types import SimpleNamespace

import pytest
import torch

from seq2seq import Seq2SeqError
from seq2seq.decoding.search import search
from tests.conftest import bundled
from tests.test_model import network

VOCABULARY = SimpleNamespace(bos_id=2, eos_id=3, never_emitted=[0, 1, 2, 7, 8, 9])
SENTENCE = "My sister bought two tickets for the concert."


@pytest.mark.parametrize("seed", range(8))
@torch.inference_mode()
def test_a_wide_beam_finds_what_exhaustive_search_finds(seed):
    torch.manual_seed(seed)
    net, source = network(strong=True), torch.randint(4, 10, (1, 4))

    def score(ids):
        logits, _ = net(source, torch.tensor([[2, *ids[:-1]]]))
        return logits[0].log_softmax(1)[range(len(ids)), ids].mean().item()

    every = [[*ids, 3] for n in range(4) for ids in itertools.product((4, 5, 6), repeat=n)]
    (best,) = search(net.decoder, net.encode(source), VOCABULARY, [4], beam_size=200)
    assert best.ids() == max(every, key=score)
    assert best.score == pytest.approx(score(best.ids()), abs=1e-5)


@torch.no_grad()
def test_a_beam_of_one_is_a_plain_greedy_loop(french):
    trace = french.trace(SENTENCE, beam_size=1)
    source, ids = torch.tensor([trace.source_ids]), [2]
    for step in trace.steps:
        chances = french.model(source, torch.tensor([ids]))[0][0, -1].softmax(0)
        best = chances.topk(5)
        assert [step.token_id, *(a.token_id for a in step.alternatives)] == best.indices.tolist()
        shown = [step.probability, *(a.probability for a in step.alternatives)]
        assert shown == pytest.approx(best.values.tolist(), abs=1e-4)
        ids.append(step.token_id)
    assert (trace.steps[-1].token, trace.stop_reason) == ("<eos>", "eos")


@pytest.mark.parametrize("name", ["en-fr", "en-fr-classic", "en-zh"])
@pytest.mark.parametrize("beam_size", [1, 4])
def test_a_steps_probability_is_exp_of_minus_the_loss_from_score(name, beam_size):
    translator = bundled(name)
    text = "We are at home."
    trace = translator.trace(text, beam_size)
    expected = [math.exp(-step.loss) for step in translator.score(text, trace.target_ids).steps]
    assert [step.probability for step in trace.steps] == pytest.approx(expected, abs=1e-4)
    assert trace.text == translator.translate(text, beam_size)


def test_a_greedy_search_has_a_score_only_when_asked(french):
    trace = french.trace(SENTENCE, 1)
    (plain,), (scored,) = (french.search([trace.source_ids], 1, asked) for asked in (False, True))
    assert plain.ids() == scored.ids() == trace.target_ids and math.isnan(plain.score)
    assert scored.log_probability == pytest.approx(-sum(s.loss for s in trace.steps), abs=1e-3)


@pytest.mark.parametrize("text", [SENTENCE, "Is it Zoë's?", "Open www.example.org today."])
def test_spans_cover_the_text_in_order(french, text):
    trace = french.trace(text)
    covered = "".join(trace.text[slice(*step.span)] for step in trace.steps)
    assert covered == trace.text.replace(" ", "")


def test_a_forced_prefix_is_kept_and_the_rest_is_decoded_again(french):
    free = french.trace(SENTENCE, 1)
    other = free.steps[2].alternatives[0]
    forced = french.trace(SENTENCE, 1, prefix=[*free.target_ids[:2], other.token_id])
    assert forced.steps[2].token == other.token
    assert forced.steps[2].probability == pytest.approx(other.probability, abs=1e-4)
    assert [step.forced for step in forced.steps[:4]] == [True, True, True, False]
    assert all(s.probability >= s.alternatives[0].probability for s in forced.steps[3:])


def test_the_tree_holds_the_chosen_path_and_pruned_branches(french):
    trace = french.trace(SENTENCE, 3)
    chosen = [branch for branch in trace.tree if branch.fate == "chosen"]
    assert [branch.token for branch in chosen] == [step.token for step in trace.steps]
    assert chosen[-1].log_probability == pytest.approx(-sum(s.loss for s in trace.steps), abs=1e-3)
    assert [branch.fate == "pruned" for branch in trace.tree[:9]] == [False] * 6 + [True] * 3
    assert all(trace.tree[b.parent].fate != "pruned" for b in trace.tree if b.parent is not None)


def test_the_length_limit_is_reported(french, monkeypatch):
    monkeypatch.setattr(french.reader, "max_steps", lambda ids: 3)
    trace = french.trace(SENTENCE)
    assert (len(trace.steps), trace.stop_reason) == (3, "length_limit")
    assert [note.kind for note in trace.notes] == ["lost_number", "length_limit"]


@pytest.mark.parametrize("options", [{"beam_size": 0}, {"beam_size": 17}, {"prefix": [10**6]}])
def test_bad_search_options_are_errors(french, options):
    with pytest.raises(Seq2SeqError, match="whole number"):
        french.trace(SENTENCE, **options)


def test_a_trace_draws_itself_and_serialises(french):
    trace = french.trace("<img src=x> is a picture.")
    assert "<img" not in trace._repr_html_() and "&lt;eos&gt;" in trace._repr_html_()
    assert json.loads(trace.to_json())["steps"][0]["probability"] == trace.steps[0].probability
