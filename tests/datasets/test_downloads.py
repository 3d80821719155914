import gzip
import hashlib

import pytest

from crossmir.datasets.catalogue import mirbase
from crossmir.datasets.contents import check_content
from crossmir.datasets.downloads import check_reachable, download
from crossmir.datasets.provenance import describe_sources
from crossmir.datasets.sources import Source
from crossmir.errors import DataError
from loopback import Reply, serve

FASTA = b">a\nACGTACGTAC\n>b\nGGGGCCCCAT\n"
PACKED = gzip.compress(FASTA)


@pytest.fixture
def server():
    with serve() as running:
        yield running


def fetch(address, folder, name="x.fa.gz", records=None):
    download(Source(name, address, records), folder / name, attempts=3, pause=0, timeout=0.5)
    return (folder / name).read_bytes()


@pytest.mark.parametrize("body", [FASTA, PACKED])
def test_a_file_lands_compressed_as_its_name_says(server, tmp_path, body):
    address = server.offer("/x", body)
    assert gzip.decompress(fetch(address, tmp_path, records=2)) == FASTA
    assert fetch(address, tmp_path, name="x.fa") == FASTA


@pytest.mark.parametrize("fault", [Reply(status=503), Reply(FASTA[:18], withheld=9), Reply(FASTA, delay=1)])
def test_a_passing_fault_is_retried(server, tmp_path, fault):
    assert fetch(server.offer("/x", fault, PACKED), tmp_path) == PACKED
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("name", "reply", "cause"),
    [
        ("x.fa.gz", Reply(b"<p>&gt;a<br>ACGU</p>"), "HTML"),
        ("x.fa.gz", Reply(PACKED[:-12]), "cut off"),
        ("x.fa.gz", Reply(FASTA, withheld=5), "cut off"),
        ("x.fa.gz", Reply(FASTA[:14]), "1 records where x.fa.gz has 2"),
        ("x.fa.gz", Reply(b""), "empty"),
        ("x.fa.gz", Reply(status=404), "HTTP 404"),
        ("x.dat.gz", Reply(b"\n<!DOCTYPE html>"), "HTML"),
        ("x.dat.gz", Reply(PACKED[:-12]), "cut off"),
    ],
)
def test_a_bad_download_is_refused_by_name_and_leaves_nothing(server, tmp_path, name, reply, cause):
    address = server.offer("/x", reply)
    with pytest.raises(DataError, match=f"cannot get {name} from {address}: .*{cause}"):
        fetch(address, tmp_path, name, records=2)
    assert not list(tmp_path.iterdir())


def test_a_renamed_ensembl_file_is_found_only_if_it_is_the_one_in_its_folder(server, tmp_path):
    link = '<a href="{0}.cds.all.fa.gz">{0}.cds.a..&gt;</a><a href="CHECKSUMS">'.format
    server.offer("/cds/New.cds.all.fa.gz", PACKED)
    server.offer("/cds/", link("New").encode(), (link("New") + link("Other")).encode())
    assert fetch(f"{server.address}/cds/Old.cds.all.fa.gz", tmp_path) == PACKED
    with pytest.raises(DataError, match="HTTP 404"):
        fetch(f"{server.address}/cds/Old.cds.all.fa.gz", tmp_path)


def test_everything_out_of_reach_is_listed_at_once(server, tmp_path):
    with serve() as silent:
        sources = [
            Source("fine.fa", server.offer("/fine", Reply(status=503), FASTA)),
            Source("gone.fa", f"{server.address}/gone"),
            Source("local.fa", str(tmp_path / "absent.fa")),
            Source("slow1.fa", silent.offer("/1", Reply(delay=1))),
            Source("slow2.fa", silent.offer("/2", Reply(delay=1))),
        ]
        with pytest.raises(DataError) as refusal:
            check_reachable(sources, pause=0, timeout=0.3)
    listed = [line.split(": ")[:2] for line in str(refusal.value).splitlines()[1:5]]
    assert listed == [
        ["  gone.fa", "HTTP 404 Not Found"],
        ["  local.fa", "no such file"],
        ["  slow1.fa", "no answer from the host"],
        ["  slow2.fa", "no answer from the host"],
    ]
    assert "/2" not in silent.requests
    assert all(way in str(refusal.value) for way in ("mirror", "local file", "stand-in", "quick"))


@pytest.mark.parametrize("kind", ["hairpin", "mature"])
def test_the_bundled_release_is_whole_and_needs_no_mirror(kind):
    source = mirbase(21, kind).through("some/mirror")
    check_content(source, source.path)
    with pytest.raises(DataError, match="another release"):
        check_content(mirbase(22, kind), source.path)


def test_the_record_of_a_source_has_the_checksum_of_its_content_and_no_password(tmp_path):
    (tmp_path / "x.fa.gz").write_bytes(PACKED)
    table = describe_sources([(Source("x.fa.gz", "http://me:secret@127.0.0.1/x"), tmp_path / "x.fa.gz")])
    assert table.to_numpy().tolist() == [["x.fa.gz", "http://127.0.0.1/x", hashlib.sha256(FASTA).hexdigest()]]
