"""Small Outlook .msg files: compound files ([MS-CFB]) with one stream for each property ([MS-OXMSG])."""

import struct

END, FREE, SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 512


def outlook_message(name, address, subject, body, *, attached=(), code_pages=None, header=32):
    """As a storage: a dict of streams and storages. `code_pages` are the ones that it is stored in, and came in."""
    kind, encoding = (0x1E, f"cp{code_pages[0]}") if code_pages else (0x1F, "utf-16-le")
    texts = {0x0C1A: name, 0x0C1F: address, 0x0037: subject, 0x1000: body}
    storage = {f"__substg1.0_{tag:04X}{kind:04X}": text.encode(encoding) for tag, text in texts.items()}
    listed = [struct.pack("<HHIII", kind, tag, 6, len(text.encode(encoding)) + 2, 0) for tag, text in texts.items()]
    if code_pages:
        listed += [struct.pack("<HHIII", 3, tag, 6, code_pages[at], 0) for at, tag in enumerate((0x3FFD, 0x3FDE))]
    storage["__properties_version1.0"] = bytes(header) + b"".join(listed)
    for number, inner in enumerate(attached):
        attachment = {"__properties_version1.0": bytes(8), "__substg1.0_3701000D": outlook_message(*inner, header=24)}
        storage[f"__attach_version1.0_#{number:08X}"] = attachment
    return storage


def outlook_file(*message, **options):
    small, chain, entries = bytearray(), [], [b""]

    def add(storage):
        """Returns the number of its first entry."""
        first = len(entries)
        entries.extend([b""] * len(storage))
        for number, (label, data) in enumerate(storage.items(), first):
            right = number + 1 if number + 1 < first + len(storage) else FREE
            if isinstance(data, dict):
                entries[number] = _entry(label, 1, 0, 0, right, add(data))
            else:
                entries[number] = _entry(label, 2, len(chain), len(data), right)
                chain.extend(_chain(len(chain), -(-len(data) // 64)))
                small.extend(_padded(data, 64))
        return first

    add(outlook_message(*message, **options))
    sectors = -(-len(entries) // 4)
    entries[0] = _entry("Root Entry", 5, 2 + sectors, len(small), child=1)
    table = [0xFFFFFFFD, END, *_chain(2, sectors), *_chain(2 + sectors, -(-len(small) // SECTOR))]
    header = (
        bytes.fromhex("d0cf11e0a1b11ae1")
        + bytes(16)
        + struct.pack("<5H6x9I", 62, 3, 0xFFFE, 9, 6, 0, 1, 2, 0, 4096, 1, 1, END, 0)
    )
    tables = _numbers([0], 109) + _numbers(table, 128) + _numbers(chain, 128)
    return header + tables + _padded(b"".join(entries), SECTOR) + _padded(bytes(small), SECTOR)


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
