import pytest
from counting.long_counts import PIECES, SIZE, TOTAL, assert_refused, forge, sql, sums

from queenly import QueenlyError, QueenlyWarning, count
from queenly.counting import kernels
from queenly.counting.saved import auditing
from queenly.counting.saved.auditing import sample_chunks
from queenly.counting.saved.records import read_records, size_in_name


@pytest.fixture
def finished(tmp_path):
    count(SIZE, checkpoint=tmp_path / "count.db")
    return tmp_path / "count.db"


def test_a_finished_checkpoint(run, finished):
    result, kernel = run("audit", finished, "--sample", 3), kernels.choose().name
    assert (result.returncode, result.stderr) == (0, "")
    assert f"done: {PIECES} of {PIECES} pieces\nleft: none\n" in result.stdout
    assert result.stdout.count(f"agrees ({kernel}, then {kernels.another(kernel).name})") == 3
    assert result.stdout.endswith(f"total: {TOTAL}\npublished: the same\n")


def test_an_unfinished_checkpoint_has_no_total(run, finished):
    sql(finished, "DELETE FROM pieces WHERE piece IN (1, 4, 5, 6)")
    result = run("audit", finished)
    assert result.returncode == 0
    assert "left: 4 pieces (1, 4-6)\n" in result.stdout
    assert "total" not in result.stdout


def test_a_shard_shows_its_own_state(run, tmp_path):
    run("count", SIZE, "--shard", "1/2", "--checkpoint", tmp_path / "1.db")
    done = len(sums(tmp_path / "1.db"))
    assert f"shard 1/2: {done} of {done} pieces done" in run("audit", tmp_path / "1.db").stdout


def test_a_sample_finds_errors_that_cancel_out(run, finished):
    saved = sums(finished)
    least, *_, most = sorted(saved, key=saved.get)
    forge(finished, least, saved[least] + 1)
    forge(finished, most, saved[most] - 1)
    assert run("audit", finished).returncode == 0
    result = run("audit", finished, "--sample", 10**6)
    assert result.returncode == 1
    assert f"piece {least} differs" in result.stderr and f"piece {most} differs" in result.stderr
    assert "total" not in result.stdout


def test_options_that_do_not_fit_a_checkpoint(run, finished):
    assert_refused(run("audit", finished, "--size", 5), "--size says 5")
    assert_refused(run("audit", finished, "--chunk", 5), "--sample")


@pytest.fixture(scope="module")
def chunk_sums():
    found = {chunk: count(9, chunk=chunk) for chunk in range(512)}
    return {chunk: found.get(chunk, 0) for chunk in range(4096)}


@pytest.fixture
def audit(run, tmp_path):
    def audit(records, *options):
        path = tmp_path / "records.txt"
        path.write_text("".join(f"{chunk} {value} 17 ok\n" for chunk, value in records))
        return run("audit", path, *options)

    return audit


def test_a_record_file(audit, chunk_sums):
    chunk = max(chunk_sums, key=chunk_sums.get)
    records = [*reversed(chunk_sums.items()), (chunk, chunk_sums[chunk])]
    result = audit(records, "--size", 9, "--sample", 4, "--chunk", chunk)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("agrees") == 5
    assert f"chunk {chunk}: agrees ({chunk_sums[chunk]})" in result.stdout
    assert "total: 352\n" in result.stdout
    assert_refused(audit(records), "--size")


def test_faults_in_a_record_file(audit, chunk_sums):
    one, other = sorted(chunk_sums, key=chunk_sums.get)[-2:]
    shifted = {**chunk_sums, one: chunk_sums[one] + 2, other: chunk_sums[other] - 2}
    for records, options, cause in [
        (shifted.items(), [9, "--chunk", one], f"chunk {one} differs"),
        (list(chunk_sums.items())[:-3], [9], "lacks 3 chunks: 4093-4095"),
        ([*chunk_sums.items(), (one, 1)], [9], f"gives chunk {one} both"),
        (chunk_sums.items(), [10], "WRONG TOTAL"),
    ]:
        result = audit(records, "--size", *options)
        assert result.returncode == 1
        assert cause in result.stderr
        assert "total" not in result.stdout


def test_a_record_total_past_64_bits(audit):
    result = audit([(chunk, 2**53 + 1) for chunk in range(4096)], "--size", 29)
    assert f"total: {2**65 + 4096}\npublished: none" in result.stdout


def test_a_sample_takes_chunks_with_solutions_first():
    claims = {0: 0, 1: 8, 2: 0, 3: 4}
    assert sample_chunks(claims, 2) == [1, 3]
    assert sample_chunks(claims, 9) == [0, 1, 2, 3]


def test_a_board_with_fewer_row_sets_than_chunks(audit):
    records = [(chunk, 10 * (chunk == 4095)) for chunk in range(4096)]
    assert "has 10, but it is 0" in audit(records, "--size", 5, "--sample", 1).stderr


@pytest.mark.parametrize(
    "data",
    [
        b"0 48 3 ok\n4095 7 0 ok",
        b"\xef\xbb\xbf0\t48\t3\tok\r\n\r\n4095\t7\t0.5\tOK\r\n",
        b'# size 25\nchunk,sum,ms,status\n"0","48","3","ok"\n,,,\n4095,7,0,ok,\n',
        "0 48 3 ok\n4095 7 0 ok # the last\n".encode("utf-16"),
    ],
)
def test_records_as_other_programs_save_them(data):
    assert read_records(data, "file") == [(0, 48), (4095, 7)]


@pytest.mark.parametrize(
    "line",
    [
        "1 48 3",
        "1 48 3 failed",
        "1 -48 3 ok",
        "-1 48 3 ok",
        "1 2.3E+15 3 ok",
        "1 1,234 3 ok",
        "1 1,234 ok",
        "1,,48,3,ok",
        "4096 0 0 ok",
    ],
)
def test_a_bad_record_names_its_line(line):
    with pytest.raises(QueenlyError, match="file, line 2: "):
        read_records(f"0 0 0 ok\n{line}\n".encode(), "file")


@pytest.mark.parametrize("data", [b"", b"Dear diary\n", b"\x89PNG\0\0", b"\n" * 5_000_000], ids=len)
def test_something_else_entirely(data):
    with pytest.raises(QueenlyError, match="checkpoint"):
        read_records(data, "file")


@pytest.mark.parametrize("torn", ["7 4", "7", "7 48 3 o", "7 47 48 3 ok", "7 4\0\0\0"])
def test_a_torn_line_is_skipped_if_its_chunk_is_there_whole(torn):
    with pytest.warns(QueenlyWarning, match="file, line 2: .* is torn"):
        assert read_records(f"0 1 0 ok\n{torn}\n7 48 3 ok".encode(), "file") == [(0, 1), (7, 48)]


def test_a_line_torn_within_its_number_is_skipped_if_every_chunk_is_there():
    lines = [f"{chunk} 0 0 ok" for chunk in range(4096)]
    lines.insert(9, "40954095 0 0 ok")
    with pytest.warns(QueenlyWarning, match="line 10"):
        assert len(read_records("\n".join(lines).encode(), "file")) == 4096


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("2026/colorsplit_n27.ckpt", 27),
        ("records-25.txt", 25),
        ("Q28_v5 (1).txt", 28),
        ("n9.txt", 9),
        ("run2.txt", None),
        ("records-25-26.txt", None),
        ("n33.txt", None),
        ("27/records.txt", None),
    ],
)
def test_the_size_in_a_name(name, size):
    assert size_in_name(name) == size


def test_a_program_can_audit(tmp_path, chunk_sums):
    path = tmp_path / "records_n9.txt"
    path.write_text("".join(f"{chunk} {value} 1 ok\n" for chunk, value in chunk_sums.items()))
    with pytest.warns(QueenlyWarning, match="taking size 9 from the name.* size= gives"):
        result = auditing.audit(path, sample=1)
    assert (result.total, result.problems, result.facts["published"]) == (352, [], "the same")
    assert "WRONG TOTAL" in auditing.audit(path, size=10).problems[0]
    with pytest.raises(QueenlyError, match="a chunk is from 0 to 4,095, not 4096"):
        auditing.audit(path, chunks=[4096])
    with pytest.raises(TypeError, match="a kernel must be a name"):
        auditing.audit(path, kernel=10**5000)
