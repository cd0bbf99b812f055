"""Guessing the encoding of a manifest that is not UTF-8, in order to show its title.

Each candidate decodes the text, and the reading is scored by how surprising it is in that
encoding's language, in rough bits. The East Asian standards put their everyday characters in blocks
of their own, so a wrong reading shows as rare characters, or as capitals in the middle of a word.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise

WESTERN = "cp1252"

_SAMPLE_CHARS = 2000
_ASCII, _EVERYDAY, _RARE = 5.0, 12.0, 20.0
_MIXED_WORD = 7.0  # for a Latin letter that touches one of another script
_MARGIN = 2.0  # by which another reading must beat the Western one

_BLOCKS = {
    "gbk": ((0xA1A1, 0xA3FE, 11.0), (0xB0A1, 0xD7F9, 11.5), (0xD8A1, 0xF7FE, 17.0)),
    "cp932": (
        *((0xA6, 0xDF, 7.0), (0x8140, 0x829A, 9.0)),
        *((0x829F, 0x8396, 8.0), (0x889F, 0x9872, _EVERYDAY)),
    ),
    "euc_kr": ((0xA1A1, 0xA3FE, 11.5), (0xB0A1, 0xC8FE, 16.0)),
    "big5": ((0xA140, 0xA343, 11.5), (0xA440, 0xC67E, 12.5)),
}
"""The first and last codes of punctuation, kana and everyday characters, and what each costs."""

_COMMON_HANGUL = frozenset(
    "가각간갈감갑값강같개객갤거건걸검것게겐겟겠겨격견결겼경계고곡곤골곰곱공과관광괴교구국군굴궁권귀"
    "규균그극근글금급기긴길김까깨께꼬꽃꾸꿈끄끝끼나낙낚난날남낭내냥너넘네넥넷녀년념녕노녹놀농높뇌"
    "누눈뉴느는늘능니닉닌님닝다단닫달담답당대더던덤데덴델도독돌동돼되된될됨됩두둑둘뒤듀드득든들등"
    "디딩따땅때떤또뚜뛰뜨라락란람랑래랙랜램랩략량러럭런럼럽레렉렌렛려력련렬렵령례로록론롤롬롯롱뢰"
    "료룡루룹류륙률르른를름리릭린릴림립링마막만많말맛망맞매맥맨맵머먹먼멀메멘며면명모목몬몰못몽묘"
    "무문물뮤므미믹민밀밍및바박반받발밤밥방배백밴버번벌범법베벤벨벽변별병보복본볼봇봉부북분불붕붙"
    "뷰브블비빅빈빌빙빛빠빨뿌사삭산살삼삽상새색샌생샤샵샷서석선설섬섯성세섹센셀셈셋션셜소속손솔송"
    "쇄쇼수숙순술숨숫쉬슈스슨슬습승시식신실심십싱싸써쓰쓸씨아악안않알암압앙앞애액앤앨앱야약양어억"
    "언얼엄업없었에엑엔엘엠여역연열염였영예오옥온올옵와완왕외왼요욕용우욱운울움웃웅워원월웨웹위윈"
    "윙유육윤율으은을음응의이익인일읽임입있잉자작잔잘잠잡장재잭쟁저적전절점접정제젝젠젤져조족존졸"
    "좀종좋좌주죽준줄중쥬즈즌즐즘증지직진질집징짜짝짱째쪽찌차착찬참창찾채책챔처척천철첫청체쳐초촌"
    "총최추축춘출춤충춰취츠측층치칙친칠침칭카칸칼캐캔캠커컨컬컴컵케켓코콘콜콤콩쿠쿤쿼퀘퀴큐크큰클"
    "키킥킨킬킷킹타탁탄탈탐탑탕태택탭탱터턴털테텍텐텔템토톤톱통투툴튜트특틀티틱틴팀팅파판팔팝팡패"
    "팩팬퍼펀페펙펜편평포폭폰폴폼표푸풀품풍퓨프플피픽핀필핑하학한할함합항해핵했행향허헌험헤헬혁현"
    "혈협형호혹혼홀홈홍화확환활황회획횟효후훈휴흐흑희히힌힘"
)
_RUSSIAN = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъёіїєґў"  # the most frequent first
_CYRILLIC_WORD = re.compile(rb"[\xa8\xb2\xb3\xb8\xc0-\xff]{3}")  # Fewer may be accented Latin.
_VOWELS = "аеёиоуыэюяіїє"


def guess_encoding(data: bytes) -> str:
    """GBK, Shift-JIS, EUC-KR, Big5 or Windows-1251, by Python's name; or WESTERN if in doubt."""
    scores = {WESTERN: _score(data.decode(WESTERN, "replace"), _western_cost) - _MARGIN}
    penalties: dict[str, Callable[[str, str], float]]
    penalties = {name: partial(_east_asian_cost, name) for name in _BLOCKS}
    if _CYRILLIC_WORD.search(data):
        penalties["cp1251"] = _cyrillic_cost
    for name, cost in penalties.items():
        with suppress(UnicodeError):
            scores[name] = _score(data.decode(name), cost)
    return min(scores, key=scores.__getitem__)


def _score(text: str, cost: Callable[[str, str], float]) -> float:
    """`cost` is given each character that is not ASCII, after the one before it."""
    total = 0.0
    for before, char in pairwise(" " + text[:_SAMPLE_CHARS]):
        total += _ASCII if char.isascii() else cost(before, char)
        if before.isalpha() and char.isalpha() and _is_latin(before) != _is_latin(char):
            total += _MIXED_WORD
    return total


def _is_latin(letter: str) -> bool:
    return letter < "\u0250"


def _case_cost(before: str, char: str) -> float:
    return 8.0 if before.islower() and char.isupper() else 1.0 * char.isupper()


def _western_cost(before: str, char: str) -> float:
    if char == "\ufffd":
        return _RARE
    return (7.0 if before.isascii() else 12.0) + _case_cost(before, char)


def _cyrillic_cost(before: str, char: str) -> float:
    rank = _RUSSIAN.find(char.lower())
    if rank < 0:
        return 10.0 if char in "«»№©®™…\u2013\u2014" else _RARE
    alternates = (before.lower() in _VOWELS) != (char.lower() in _VOWELS)
    return 3.0 + rank / 7 + _case_cost(before, char) + (0 if alternates else 1.2)


def _east_asian_cost(encoding: str, _before: str, char: str) -> float:
    if encoding == "euc_kr" and char in _COMMON_HANGUL:
        return 9.0
    code = int.from_bytes(char.encode(encoding))
    if encoding == "gbk" and code & 0xFF < 0xA1:  # GBK's additions to GB 2312
        return _RARE
    return next((cost for first, last, cost in _BLOCKS[encoding] if first <= code <= last), _RARE)
