"""The six scores, as `notation.py` reads them. Every key has the C, E and G that the effects chime on."""

from game.audio import instruments as band
from game.audio.notation import C_MAJOR, ONE_FLAT, ONE_SHARP, Score

# Easy-going, in C major and a swung 4/4.
HOME = Score(
    scale=C_MAJOR,
    other_key_semitones=-5,
    eighth_seconds=0.3125,
    swing_eighths=0.11,
    themes=(
        "C:e-g--edc A:e--Ac--- F:A-c-f-ec G:d-----GB C:e-g--age E:g--eB--- F:A-cf-ed- C:c-------",
        "F:..a-gf-c G:d--g---- E:..g-ed-B A:c--e---- D:f-ed-A-- C:e-dc-G-- F:A-c-f-a- G:g---d---",
        "C:G-cde-c- G:d-B-G--- A:A-cde-a- E:g---e--- F:f-a-f-c- C:e-g-e-c- DG:d-f-d-B- C:c-----..",
        "A:e-ec-A-c E:B---G--- F:c-cA-F-A C:G---E--- D:F-Ad-ef- C:e-Gc-de- FG:f-c-d-B- C:c-----..",
        "C:g-e-gag- F:a---f--- G:g-d-gag- C:e---c--- A:e-c-efe- D:f---d-A- G:B-d-g-fd C:c-----..",
        "F:a-----g- E:g-----e- D:f-----d- A:e------- F:c---f--- C:e---g--- D:a---f-d- G:d-----..",
    ),
    leads=(band.CHIMES, band.MARIMBA, band.BELL, band.FLUTE),
    backing_instruments=(band.CHIMES, band.HARP),
    counter_instrument=band.CLARINET,
    bass=band.PLUCKED_BASS,
    backings=(".123.23.", "..x...x.", "1.324.32", ".1.2.3.2", ".x..13.4"),
    bass_lines=("1---1---", "1---5--1", "1--15-3-", "1-3-5-3-"),
    grooves=("..b...b.", "k.b.k.bh", "k..k.... ..b.h.bh", "..b..hb. k......."),
    fill="k.b.bhbb",
    volume=1.1,
)

# A skipping jig, in G major and 12/8.
MEADOW = Score(
    scale=ONE_SHARP,
    other_key_semitones=5,
    eighth_seconds=0.2,
    themes=(
        "G:G-Bd-Bg--d-- CG:e-ce-gd--B-- AE:c-Ac-eB-GE-G D:A-BA-FD----- "
        "G:G-Bd-Bg--d-- CG:e-ce-gd--g-- CD:e-dc-eA-BA-F G:G--------...",
        "E:e-fg-eB--e-- B:d-ef-dB----- C:c-de-cG--c-e D:d-ef-ga----- "
        "G:b-ag-dB-dg-- C:g-fe-cG-ce-- AD:a-ec-ed-ef-d G:g--------...",
        "G:dBGdBGd-ed-- C:ecGecGe-ge-- G:dBGdBGg-dB-G D:A--d--A----- "
        "G:dBGdBGd-ed-- C:ecGecGe-fg-- AD:a-ge-cd-cA-F G:G-----G--...",
        "C:e-----g--e-c G:d-----B--G-- A:c-----e--c-A E:B--------... "
        "C:e-----g--e-g G:d-----g--B-- AD:c-Bc-ed--F-A G:G--------...",
        "G:D-GG-AB-GB-d C:e--c--G----- D:D-FF-GA-FA-c G:B--d--G----- "
        "E:E-GG-AB-GB-e C:g--e--c--e-- GD:d-Bd-gf-ed-A G:B--G-----...",
        "E:B-----e----- C:g--------e-- G:d-----B----- D:A--------... "
        "E:B-----e----- C:g-----e--g-- A:a-----e--c-- D:d--------...",
    ),
    leads=(band.FLUTE, band.CLARINET, band.HARP, band.STRINGS),
    backing_instruments=(band.HARP, band.GUITAR),
    counter_instrument=band.FLUTE,
    bass=band.PLUCKED_BASS,
    backings=("1.23.21.23.2", "123432123432", "..x..x..x..x", ".23.23.23.24", "1.3x..1.3x.."),
    bass_lines=("1-----1-----", "1--5--1--5--", "1----15----5", "1--3--5--3--"),
    grooves=("...j.....j..", "d.hj.hd.hj.h", "d....dd..... ...j.h...j.h", "d.cd.cd.cdcc"),
    fill="d.cd.cdccj..",
    volume=1.02,
)

# A calypso, in F major, with its eighths grouped 3 + 3 + 2.
COVE = Score(
    scale=ONE_FLAT,
    other_key_semitones=-5,
    eighth_seconds=0.25,
    themes=(
        "F:c-Ac-cf- B:d--B-.d- C:c-Gc-ce- F:f--c-... F:c-Ac-cf- B:d-fd-dB- C:c-ec-BG- F:F--F-...",
        "B:f-ff-dB- F:c--A-.c- C:e-ee-cG- F:A--c-... B:f-ff-gf- F:a--f-.c- C:g-ge-ce- F:f--f-...",
        "F:.FAc-Ac- G:d--B-G-- C:.EGc-Gc- F:c--A-F-- D:.Adf-df- G:g--d-B-- C:c-eg-fe- F:f-----..",
        "D:d--d-ef- A:e--c-A-- B:B--B-cd- F:c--A-F-- G:G-Bd-dg- F:f--c-A-- C:G-ce-dc- F:A--F-...",
        "F:a-af-fc- F:a-gf-... G:g-gd-dB- C:g-fe-... F:a-af-fc- B:d-fb-af- FC:a-f-g-e- F:f--F-...",
        "B:d-----f- C:e-----c- A:c-----e- D:d-----.. G:B--d--g- F:f--c--A- G:B--d--g- C:e-----..",
    ),
    leads=(band.STEEL_DRUM, band.STEEL_DRUM, band.MARIMBA, band.ACCORDION),
    backing_instruments=(band.GUITAR, band.MARIMBA),
    counter_instrument=band.STEEL_DRUM,
    bass=band.ROUND_BASS,
    backings=("..x...x.", ".x.x.x.x", ".xx..x.x", "13.24.32", "1.32.43."),
    bass_lines=("1--.1--.", "1-.3-.5-", "1-.15-5.", "1-.5-.8."),
    grooves=("h.hhh.hh", "k..c..c. hhbhhhbh", "k...k... .hcd.hcc", "T..T..T. d.hcd.cc"),
    fill="d.ccdcdd",
    volume=1.04,
)

# A waltz for a music box and a clock, in A minor.
FROST = Score(
    scale=C_MAJOR,
    other_key_semitones=-5,
    eighth_seconds=0.28,
    themes=(
        "A:e-a-b- A:c'--ba- D:f-a-f- A:e----- F:c-f-a- C:g--fe- E:B-e-g- A:a-----",
        "C:g-e-g- G:d--cB- A:c-e-a- E:g----- F:a-f-a- C:g--ec- D:d-f-d- E:e-----",
        "A:aeceae F:afcfaf C:gecege G:d---.. A:aeceae D:afdfaf E:g-e-B- A:A-----",
        "F:A--cf- G:g--dB- C:c--eg- A:a----- D:f--ed- A:e--dc- E:B--eB- A:A-----",
        "A:e---c- E:B---G- F:A-c-f- C:e----- D:f---d- A:c---e- G:d-B-G- A:A-----",
        "C:c'-b-c'- G:b---g- A:a-g-a- E:g---e- F:f-efa- C:g-e-c- G:d-cdB- C:c-----",
        "A:Ace-a- G:gdB-d- F:FAc-f- E:e-B--- D:dfa-f- A:ecA-c- G:B-d-B- A:A-----",
        "D:a----- D:f---d- A:e----- A:c---A- F:c----- F:f---a- E:b----- E:e---..",
    ),
    leads=(band.MUSIC_BOX, band.MUSIC_BOX, band.BELL, band.HARP),
    backing_instruments=(band.MUSIC_BOX, band.PIZZICATO),
    counter_instrument=band.FLUTE,
    bass=band.PLUCKED_BASS,
    backings=("..x.x.", ".12343", "..2.4.", ".13.x.", "132434"),
    bass_lines=("1-----", "1---5-", "1-----", "1--53-"),
    grooves=("t.T.T.", "tTtTtT", "t.T.T. ..j.j.", "t.TtT. j....."),
    fill="tTtTj.",
    volume=1.04,
)

# Driving, in D minor and 7/8, grouped 2 + 2 + 3.
VOLCANO = Score(
    scale=ONE_FLAT,
    other_key_semitones=-5,
    eighth_seconds=0.205,
    themes=(
        "D:d-d-fed D:A-d-A-- B:B-B-dcB C:c-e-G-- D:d-d-fed F:f-a-agf C:g-e-cde D:d------",
        "G:g-d-gab D:a-f-d-- B:f-d-fga C:g-e-c-- G:g-d-gab F:a-f-c-- A:e-c-Ace D:d------",
        "D:DFA-d-A C:EGc-e-c B:FBd-f-d A:e---A-- D:DFA-d-f C:e-c-g-e B:f-d-Bcd A:e------",
        "B:f---d-- C:g---e-- D:a---fga D:d------ B:f---d-f C:g---e-g A:a-e-c-e D:d------",
        "D:AAd-AAd F:AAc-AAc G:BBd-gfd A:e-c-A-- D:AAd-AAf F:ccf-cca C:g-e-edc D:d---D--",
        "F:c-f-a-- C:g-e-c-- G:B-d-g-- D:f-e-d-- B:d-f-b-- F:a-f-c-- G:d-B-GAB A:A------",
        "D:a-agf-d C:g-gfe-c B:f-fed-B A:c-e-A-- G:G-Bcd-g D:f-fed-A C:c-G-cde D:d------",
        "G:G---B-- G:d------ D:F---A-- D:d------ B:d---f-- B:b------ C:g---e-- A:e------",
    ),
    leads=(band.HORN, band.STRINGS, band.GUITAR, band.HORN),
    backing_instruments=(band.GUITAR, band.HORN),
    counter_instrument=band.STRINGS,
    bass=band.GROWLING_BASS,
    backings=("x...x..", "1313132", "x.x.x..", ".x.x.x.", "1213143"),
    bass_lines=("1---1--", "1111151", "1.1.185", "1181153"),
    grooves=("D.d.D.d", "k.s.kks hhhhhhh", "D.dDD.d ..s...s", "DdsdDds h.h.h.."),
    fill="DsdsddD",
    volume=0.85,
)

# Tense and always rising, in E minor and 5/4, grouped 3 + 3 + 2 + 2.
TOWER = Score(
    scale=ONE_SHARP,
    other_key_semitones=5,
    eighth_seconds=0.225,
    themes=(
        "E:E--G--B-AG E:B--e--B--- C:E--G--c-BG D:A--d--A--- "
        "E:G--B--e-dB C:c--e--g-fe B:f--d--B-d- E:e-------..",
        "A:A-Bc--e-c- B:B-cd--f-d- C:c-de--g-e- D:d-ef--a--- "
        "E:g-fe--b-g- C:g-fe--c-e- D:f-ed--A-d- E:e-------..",
        "E:BB.BB.e-B- C:cc.cc.e-c- D:dd.dd.f-d- B:f-----B--- "
        "E:ee.ee.g-e- C:ee.ee.g-e- D:a--f--d-f- E:e-------..",
        "C:g-----e-c- G:d-----B-G- A:A--c--e-a- E:g-----e--- "
        "C:g-----e-g- D:a-----f-a- B:b--f--d-f- E:e-------..",
        "E:EGBGBeB--- G:GBdBdgd--- A:Aceceae--- B:f--d--B--- "
        "C:cegegec--- D:dfafafd--- B:f--b--f-d- E:e-------..",
        "A:E-----A--- B:F-----B--- C:G-----c--- D:A-----d--- "
        "E:B-----e--- C:c-----g--- D:d-----a--- B:f---------",
    ),
    leads=(band.STRINGS, band.BELL, band.CLARINET, band.HORN),
    backing_instruments=(band.PIZZICATO, band.MARIMBA),
    counter_instrument=band.STRINGS,
    bass=band.ROUND_BASS,
    backings=("1231231234", "1232341324", "x..x..x.x.", "1131131314", ".23.23.3.4"),
    bass_lines=("1-----1---", "1-.1-.1.5.", "1-.1-.3-5-", "1.11.15.8."),
    grooves=(
        "kk....k... ...t..t.t.",
        "k..k..s.s. thhthhthth",
        "D..D..d.d. .hh.hh.h.h",
        "kk.s..kks. t..t..t.t.",
    ),
    fill="D..D.dddss",
    volume=1.0,
)

SCORES = {"home": HOME, "meadow": MEADOW, "cove": COVE, "frost": FROST, "volcano": VOLCANO, "tower": TOWER}
