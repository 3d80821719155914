import gzip
import hashlib

import pytest

from crossmir.datasets.catalogue import cds_at, cds_of, mirbase, mirgenedb, users_file
from crossmir.datasets.contents import check_content, read_source
from crossmir.datasets.downloads import check_reachable, download, fill_mirror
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


def recorded_origin(source, folder):
    download(source, folder / "x.fa.gz", attempts=2, pause=0, timeout=0.3)
    assert gzip.decompress((folder / "x.fa.gz").read_bytes()) == FASTA
    return describe_sources([(source, folder / "x.fa.gz")]).loc[0, "origin"]


@pytest.mark.parametrize(
    "fault", [Reply(status=404), Reply(status=503), Reply(delay=1), Reply(FASTA.replace(b"GGGG", b"GGGA"))]
)
def test_the_second_address_steps_in_and_is_recorded(server, tmp_path, fault):
    first, second = server.offer("/1", fault), server.offer("/2", PACKED)
    source = Source("x.fa.gz", first, sha256=hashlib.sha256(FASTA).hexdigest(), second_address=second)
    assert recorded_origin(source, tmp_path) == second
    server.offer("/1", FASTA)
    assert recorded_origin(source, tmp_path) == first


def test_a_renamed_file_is_recorded_under_its_own_address_without_the_password(server, tmp_path):
    server.offer("/cds/", b'<a href="New.cds.all.fa.gz">')
    renamed = server.offer("/cds/New.cds.all.fa.gz", PACKED)
    asked = renamed.replace("New", "Old").replace("://", "://me:secret@")
    assert recorded_origin(Source("x.fa.gz", asked), tmp_path) == renamed


def test_a_failure_names_both_addresses_and_only_the_hopeful_one_is_retried(server, tmp_path):
    source = Source("x.fa", f"{server.address}/1", second_address=server.offer("/2", Reply(status=503)))
    with pytest.raises(DataError, match=r"/1: HTTP 404.*\nnor from .*/2: HTTP 503"):
        download(source, tmp_path / "x.fa", attempts=3, pause=0)
    assert server.requests == ["/1", "/2", "/2", "/2"]


def test_an_altered_file_in_a_mirror_is_refused(tmp_path):
    (tmp_path / "x.fa").write_bytes(FASTA.replace(b"GGGG", b"GGGA"))
    with pytest.raises(DataError, match="SHA-256"):
        list(read_source(Source("x.fa", "", 2, hashlib.sha256(FASTA).hexdigest()), tmp_path / "x.fa"))


def test_a_mirror_folder_replaces_an_own_address_only_with_its_copy(server, tmp_path):
    mirror, own = str(tmp_path / "mirror"), cds_at("hsa", server.offer("/mine", PACKED))
    (tmp_path / "public.fa").write_text(">other\nACGT\n")
    fill_mirror([(cds_of("hsa"), tmp_path / "public.fa")], mirror)
    assert cds_of("hsa").through(mirror).path == f"{mirror}/cds/hsa.fa.gz"
    assert recorded_origin(own.through(mirror), tmp_path) == own.origin

    fill_mirror([(own.through(mirror), tmp_path / "x.fa.gz")], mirror)
    assert [record.id for record in read_source(own, own.through(mirror).path)] == ["a", "b"]
    assert not cds_at("hsa", f"{server.address}/another").through(mirror).on_disk


def test_a_served_mirror_replaces_an_own_address_only_with_its_copy(server, tmp_path):
    server.offer("/mirror/genome.fa.gz", b">other\nACGT\n")
    own = users_file("genome.fa.gz", server.offer("/mine", PACKED))
    located = own.through(f"{server.address}/mirror")
    assert recorded_origin(located, tmp_path) == own.origin
    copy = server.offer(f"/mirror/{own.name_in_mirror}", PACKED)
    assert recorded_origin(located, tmp_path) == copy


def test_a_mirror_never_falls_back_on_a_public_address(server):
    assert mirbase(20).through(server.address).addresses == [f"{server.address}/mirbase/20/hairpin.fa.gz"]
    assert cds_of("hsa").through("absent").addresses == ["absent/cds/hsa.fa.gz"]


def test_the_probe_asks_a_sound_host_for_few_headers_and_no_content(server):
    sources = [Source(f"{number:02}.fa", server.offer(f"/{number}", FASTA)) for number in range(40)]
    check_reachable([*sources, users_file("mine.fa", server.offer("/mine", FASTA))])
    assert (server.probes, server.requests) == (["/mine", "/0", "/1"], [])


@pytest.mark.parametrize(
    "replies",
    [
        [Reply(status=503)],
        [Reply(status=403)],
        [Reply(status=405)],
        [Reply(delay=1)],
        [Reply(status=404), FASTA],
    ],
    ids=["busy", "signed for GET", "no HEAD", "silent", "404 for every HEAD"],
)
def test_doubt_does_not_stop_a_run(server, replies):
    doubtful = server.offer("/x", *replies)
    check_reachable([Source("x.fa", f"{server.address}/gone", second_address=doubtful)], timeout=0.3)
    assert "/x" in server.probes


def test_a_silent_host_is_asked_once(server, caplog):
    check_reachable([Source(name, server.offer(f"/{name}", Reply(delay=1))) for name in "abc"], timeout=0.3)
    assert server.probes == ["/a"]
    assert "no answer from the host" in caplog.text


def test_all_that_is_absent_is_listed_at_once(server, tmp_path):
    server.offer("/cds/", b'<a href="New.cds.all.fa.gz">')
    gone = f"{server.address}/gone"
    sources = [
        Source("a.fa", gone),
        Source("b.fa", server.offer("/fine", FASTA)),
        Source("c.fa", gone, second_address=f"{server.address}/fine"),
        Source("d.fa", f"{server.address}/cds/Old.cds.all.fa.gz"),
        Source("e.fa", gone, second_address=server.offer("/moved", Reply(status=410))),
        Source("positives/f.fa", str(tmp_path / "absent.fa")),
    ]
    with pytest.raises(DataError) as refusal:
        check_reachable(sources)
    assert str(refusal.value).splitlines()[:4] == [
        "3 of the inputs cannot be had:",
        f"  a.fa: HTTP 404 Not Found: {gone}",
        f"  e.fa: HTTP 404 Not Found: {gone}; HTTP 410 Gone: {server.address}/moved",
        f"  positives/f.fa: no such file: {tmp_path / 'absent.fa'}",
    ]
    assert all(way in str(refusal.value) for way in ("mirror", "local file", "stand-in", "quick"))


def test_the_host_decides_which_animals_mirgenedb_lacks(server):
    sources = {code: mirgenedb(code).through(server.address) for code in ("aae", "aca", "eca", "ptr")}
    for code in ("aae", "aca", "ptr"):
        server.offer(f"/{sources[code].name}", FASTA)
    with pytest.raises(DataError, match=r"1 of the inputs cannot be had:\n  \S+/eca-pre"):
        check_reachable(sources.values())


@pytest.mark.parametrize(("name", "stand_in_helps"), [("cds/dme.fa.gz", True), ("scores.tsv", False)])
def test_the_advice_fits_the_missing_file(server, name, stand_in_helps):
    with pytest.raises(DataError) as refusal:
        check_reachable([users_file(name, f"{server.address}/gone")])
    assert ("stand_ins" in str(refusal.value)) == stand_in_helps
    assert ("Correct its path" in str(refusal.value)) != stand_in_helps
