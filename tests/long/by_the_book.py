"""Reads sound checkpoints as docs/checkpoint-format.md says, sharing no code with the product.

It checks every CRC and every record's shard, then prints the subtotals' sum and the digest.
If $PART is J/M, the records must be exactly that part of their shard.
"""

import os
import sys
import zlib

MASK = 2**64 - 1


def mix(x: int) -> int:
    x &= MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def shard_of(unit: int, units: int, shards: int) -> int:
    stretch = unit // max(1, min(64, units // shards // 256))
    return (stretch + mix(stretch // shards)) % shards + 1


def unseal(line: str, start: int) -> list[str]:
    body, crc = line.rsplit(" ", 1)
    assert f"{zlib.crc32(body.encode(), start):08x}" == crc, line
    return body.split(" ")


def main() -> None:
    subtotals: dict[int, list[int]] = {}
    for path in sys.argv[1:]:
        with open(path, encoding="ascii") as file:
            header, *lines = file.read().splitlines()
        parts = unseal(header, 0)[-1].split(",")
        units = sum(int(part.split("/")[2]) for part in parts)
        header_crc = int(header[-8:], 16)
        runs = {}
        for line in lines:
            words = unseal(line, header_crc)
            if words[0] == "run":
                runs[words[1]] = [int(x) for x in words[6].removeprefix("shard=").split("/")]
                continue
            shard, shards = runs[words[3]]
            assert shard_of(int(words[1]), units, shards) == shard, line
            subtotals[int(words[1])] = [int(x) for x in words[2].split(",")]
    if "PART" in os.environ:
        part, count = map(int, os.environ["PART"].split("/"))
        own = [unit for unit in range(units) if shard_of(unit, units, shards) == shard]
        wanted = [unit for i, unit in enumerate(own) if shard_of(i, len(own), count) == part]
        assert wanted and sorted(subtotals) == wanted
    digest = ""
    for salt in (1, 2):
        total = header_crc
        for unit, values in subtotals.items():
            state = mix(salt ^ mix(unit + 1))
            for value in values:
                state = mix(mix(state + (value >> 64)) + (value & MASK))
            total += state
        digest += f"{mix(total):016x}"
    print(sum(value for values in subtotals.values() for value in values), digest)


main()
