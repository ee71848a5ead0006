"""The smallest Outlook .msg file: a compound file ([MS-CFB]) with one stream for each property ([MS-OXMSG])."""

import struct

END, FREE, SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 512


def outlook_file(name, address, subject, body):
    texts = {0x0C1A: name, 0x0C1F: address, 0x0037: subject, 0x1000: body}
    streams = {f"__substg1.0_{tag:04X}001F": text.encode("utf-16-le") for tag, text in texts.items()}
    listed = (struct.pack("<HHIII", 0x1F, tag, 6, len(text) * 2 + 2, 0) for tag, text in texts.items())
    streams["__properties_version1.0"] = bytes(32) + b"".join(listed)
    small, chain, entries = b"", [], []
    for number, (label, data) in enumerate(streams.items(), 1):
        entries.append(_entry(label, 2, len(chain), len(data), right=number + 1 if number < len(streams) else FREE))
        chain += _chain(len(chain), -(-len(data) // 64))
        small += _padded(data, 64)
    directory = _padded(_entry("Root Entry", 5, 4, len(small), child=1) + b"".join(entries), 2 * SECTOR)
    table = [0xFFFFFFFD, END, *_chain(2, 2), *_chain(4, -(-len(small) // SECTOR))]
    header = (
        bytes.fromhex("d0cf11e0a1b11ae1")
        + bytes(16)
        + struct.pack("<5H6x9I", 62, 3, 0xFFFE, 9, 6, 0, 1, 2, 0, 4096, 1, 1, END, 0)
    )
    return (
        header + _numbers([0], 109) + _numbers(table, 128) + _numbers(chain, 128) + directory + _padded(small, SECTOR)
    )


def _entry(label, kind, first, size, right=FREE, child=FREE):
    return struct.pack(
        "<64sHBB3I36xIQ", label.encode("utf-16-le"), len(label) * 2 + 2, kind, 1, FREE, right, child, first, size
    )


def _chain(first, count):
    return [*range(first + 1, first + count), END]


def _numbers(numbers, count):
    return struct.pack(f"<{count}I", *numbers, *[FREE] * (count - len(numbers)))


def _padded(data, step):
    return data + bytes(-len(data) % step)
