import pytest

from queenly.cli import progress


def report(monkeypatch, capsys, moments, **options):
    now = [0]
    monkeypatch.setattr(progress, "monotonic", lambda: now[0])
    with progress.Progress("Counting 24", **options) as show:
        for now[0], fraction in moments:
            show(fraction)
    output, errors = capsys.readouterr()
    assert output == ""
    return errors.splitlines()


def test_with_no_terminal_there_is_a_line_a_minute(monkeypatch, capsys):
    moments = [(0, 0), (59, 0), (61, 0), (62, 0.1), (119, 0.2), (120, 0.25), (190, 1)]
    assert report(monkeypatch, capsys, moments) == [
        "Counting 24: 0.0% done, 61 s so far, time left unknown",
        "Counting 24: 25.0% done, 2.0 min so far, about 6.0 min left",
    ]


def test_an_early_time_left_is_marked_as_a_guess_and_goes_by_the_latest_gain(monkeypatch, capsys):
    assert report(monkeypatch, capsys, [(0, 0), (36, 0.0001), (60, 0.0001)]) == [
        "Counting 24: 0.01% done, 60 s so far, 4.2 days left (a guess)"
    ]


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0.0%"), (2.7e-7, "0.00002%"), (0.0049, "0.4%"), (0.99999, "99.9%")]
)
def test_percent(share, text):
    assert progress.percent(share) == text


def test_time_left_goes_by_this_run_alone(monkeypatch, capsys):
    assert report(monkeypatch, capsys, [(0, 0.5), (60, 0.75)], may_resume=True) == [
        "Note: resuming, with 50.0% done.",
        "Counting 24: 75.0% done, 60 s so far, about 60 s left",
    ]


@pytest.mark.parametrize(
    ("seconds", "text"), [(0.2, "0 s"), (900, "15 min"), (9000, "2.5 h"), (1e11, "3,169 years")]
)
def test_duration(seconds, text):
    assert progress.duration(seconds) == text
