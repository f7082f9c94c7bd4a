"""Tesseract's languages, and the Debian package that holds each."""

LANGUAGES = """afr amh ara asm aze aze_cyrl bel ben bod bos bre bul cat ceb ces chi_sim chi_sim_vert
chi_tra chi_tra_vert chr cos cym dan deu div dzo ell eng enm epo est eus fao fas fil fin fra frk frm
fry gla gle glg grc guj hat heb hin hrv hun hye iku ind isl ita ita_old jav jpn jpn_vert kan kat
kat_old kaz khm kir kmr kor kor_vert lao lat lav lit ltz mal mar mkd mlt mon mri msa mya nep nld nor
oci ori osd pan pol por pus que ron rus san sin slk slv snd spa spa_old sqi srp srp_latn sun swa swe
syr tam tat tel tgk tha tir ton tur uig ukr urd uzb uzb_cyrl vie yid yor""".split()
SCRIPTS = """Arabic:arab Armenian:armn Bengali:beng Canadian_Aboriginal:cans Cherokee:cher
Cyrillic:cyrl Devanagari:deva Ethiopic:ethi Fraktur:frak Georgian:geor Greek:grek Gujarati:gujr
Gurmukhi:guru Hangul:hang Hangul_vert:hang-vert HanS:hans HanS_vert:hans-vert HanT:hant
HanT_vert:hant-vert Hebrew:hebr Japanese:jpan Japanese_vert:jpan-vert Kannada:knda Khmer:khmr
Lao:laoo Latin:latn Malayalam:mlym Myanmar:mymr Oriya:orya Sinhala:sinh Syriac:syrc Tamil:taml
Telugu:telu Thaana:thaa Thai:thai Tibetan:tibt Vietnamese:viet""".split()
PACKAGES = {name: f"tesseract-ocr-{name.replace('_', '-')}" for name in LANGUAGES} | {
    name: f"tesseract-ocr-script-{code}" for name, code in (pair.split(":") for pair in SCRIPTS)
}
