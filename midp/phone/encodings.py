"""The text encodings that phones had.

An encoding's name may come from a jar or a log, so it is only looked up in this table and never
passed to Python's codec registry.
"""

import re

_CODECS = {
    **{
        f"{prefix}8859{n}": f"iso8859-{n}"
        for n in (*range(1, 10), 13, 15)
        for prefix in ("iso", "")
    },
    **{f"{prefix}{n}": f"cp{n}" for n in range(1250, 1259) for prefix in ("cp", "windows")},
    **{"latin1": "latin-1", "ascii": "ascii", "usascii": "ascii", "utf8": "utf-8"},
    **{"utf16": "utf-16", "unicode": "utf-16", "ucs2": "utf-16"},
    **{"utf16be": "utf-16-be", "unicodebigunmarked": "utf-16-be"},
    **{"utf16le": "utf-16-le", "unicodelittleunmarked": "utf-16-le"},
    **{"gb2312": "gbk", "gbk": "gbk", "gb18030": "gb18030", "big5": "big5", "euckr": "euc-kr"},
    **{"sjis": "shift-jis", "shiftjis": "shift-jis", "koi8r": "koi8-r", "cp866": "cp866"},
}


def codec_for(encoding: str) -> str | None:
    """Python's name for a Java encoding, or None if it is unknown."""
    return _CODECS.get(re.sub("[-_ ]", "", encoding.lower()))
