import gzip
import io
import os
import random
import threading

import pytest
from Bio import bgzf

from crossmir.errors import DataError
from crossmir.reads.libraries import load_libraries
from crossmir.sequences.fasta import read_fasta, stream_fasta
from crossmir.sequences.region_formats import read_regions

rng = random.Random(1)
READS = ["".join(rng.choices("ACGT", k=22)) for _ in range(2000)]


def fastq(header):
    return "".join(f"@{header.format(k)}\n{read}\n+\n{'I' * 22}\n" for k, read in enumerate(READS)).encode()


def count_reads(path, threads=1):
    return load_libraries([path], threads=threads).summaries[0].reads


FASTA = "".join(f">r{k}_x1\n{read}\n" for k, read in enumerate(READS)).encode()
READERS = {
    "hairpins": (FASTA, lambda path: len(list(read_fasta(path)))),
    "genome": (FASTA, lambda path: len(list(stream_fasta(path)))),
    "regions": (b"chr1\t0\t80\n" * len(READS), lambda path: len(read_regions(path))),
    "collapsed reads": (FASTA, count_reads),
    "raw reads, with a second thread": (fastq("r{}"), lambda path: count_reads(path, threads=2)),
}


def blocks(*texts):
    """Return what bgzip writes, less its end marker."""
    file = io.BytesIO()
    writer = bgzf.BgzfWriter(fileobj=file)
    for text in texts:
        writer.write(text)
        writer.flush()
    return file.getvalue()


def as_file(path, content):
    path.write_bytes(content)
    return path


def as_pipe(path, content):
    os.mkfifo(path)
    threading.Thread(target=path.write_bytes, args=[content], daemon=True).start()
    return path


@pytest.mark.parametrize("give", [as_file, as_pipe])
@pytest.mark.parametrize("kind", READERS)
def test_bgzip_is_read_only_with_its_end_marker(tmp_path, kind, give):
    text, count = READERS[kind]
    assert count(give(tmp_path / "whole.gz", blocks(text) + bgzf._bgzf_eof)) == len(READS)
    with pytest.raises(DataError, match=r"cut\.gz: .*cut off"):
        count(give(tmp_path / "cut.gz", blocks(text)))


def test_a_cut_genome_is_refused_before_its_first_contig(tmp_path):
    with pytest.raises(DataError, match="cut off"):
        next(stream_fasta(as_file(tmp_path / "cut.gz", blocks(FASTA * 50))))


def test_bgzip_joined_with_gzip_is_whole(tmp_path):
    path = as_file(tmp_path / "both.gz", blocks(FASTA) + bgzf._bgzf_eof + gzip.compress(FASTA))
    assert len(list(read_fasta(path))) == 2 * len(READS)


def test_bcl2fastq_s_reads_need_no_end_marker_unless_they_stop_after_a_full_block(tmp_path):
    text = fastq("NS500:34:H5VMJ-X:3:22402:19649:{} 1:N:0:ACGT")
    assert count_reads(as_file(tmp_path / "whole.gz", blocks(text))) == len(READS)
    with pytest.raises(DataError, match="end marker"):
        count_reads(as_file(tmp_path / "cut.gz", blocks(text[: text.rindex(b"@", 0, 65_280)])))


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(("name", "encode"), [("unpacked.gz", bytes), ("misnamed.bz2", gzip.compress)])
def test_the_content_tells_the_compression(tmp_path, kind, name, encode):
    text, count = READERS[kind]
    assert count(as_file(tmp_path / name, encode(text))) == len(READS)
