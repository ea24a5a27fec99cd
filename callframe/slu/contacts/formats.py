"""Whether some signs make a whole phone number, postcode or email address, and how people write it."""

import re
from collections.abc import Iterator
from importlib.resources import files

import phonenumbers
from phonenumbers import CountryCodeSource, PhoneNumber, PhoneNumberFormat, ValidationResult

from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import Folder
from callframe.slu.contacts.vocabulary import EMAIL, PHONE, POSTCODE, ContactVocabulary
from callframe.slu.semantics.slots import ContactType

MIN_PHONE_DIGITS = 7
MAX_EMAIL_CHARACTERS = 254
_NATIONAL = (CountryCodeSource.FROM_DEFAULT_COUNTRY, CountryCodeSource.FROM_NUMBER_WITHOUT_PLUS_SIGN)
_PHONE = re.compile(r"\+?[0-9]+(x[0-9]{1,6})?")
_ATOM, _LABEL = r"[a-z0-9_+'-]+", r"[a-z0-9]+(?:-+[a-z0-9]+)*"
_EMAIL = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+[a-z]{{2,}}")
_RESTS = {
    PHONE: ["2" * count for count in range(2, 12)],
    POSTCODE: ["11", "111", "1aa", "aa", "1a1"],
    EMAIL: ["@a.com", ".com", "a.com", "a@a.com"],
}


class PostcodeForm(Spec):
    match: re.Pattern[str]
    joint: str = " "
    at_home: bool = False  # it is taken only in the line's own country


class PostcodesFile(Spec):
    postcodes: dict[str, PostcodeForm]


class Formats:
    def __init__(self, folder: Folder, words: ContactVocabulary) -> None:
        home = words.country or _country_of(folder.timezone)
        self._countries = list(dict.fromkeys(filter(None, [home, *words.countries])))
        self._providers = words.providers
        forms = read_spec(folder.shared_files("postcodes.yaml"), PostcodesFile).postcodes
        self._home_postcode = next((forms[country] for country in self._countries if country in forms), None)
        self._postcodes = [form for form in forms.values() if not form.at_home]

    def written(self, kind: ContactType, signs: str) -> str | None:
        """`signs` are in lower case. In an email address, a space ends each word that was said whole."""
        if kind == EMAIL:
            return self._email(signs)
        return self._phone(signs) if kind == PHONE else self._postcode(signs.upper())

    def can_go_on(self, kind: ContactType, signs: str) -> bool:
        """Whether more would make these whole. A number that lacks only one digit was likelier misheard."""
        if kind == PHONE and len(signs) >= MIN_PHONE_DIGITS and self._phone(f"{signs}2"):
            return False
        return any(self.written(kind, signs + rest) for rest in _RESTS[kind])

    def _phone(self, signs: str) -> str | None:
        """A number that is in use is taken first, but one of the right length will do."""
        if not _PHONE.fullmatch(signs) or len(signs.partition("x")[0]) < MIN_PHONE_DIGITS:
            return None
        found = list(self._numbers(signs))
        found.sort(key=lambda pair: not phonenumbers.is_valid_number(pair[0]))
        return found[0][1] if found else None

    def _numbers(self, signs: str) -> Iterator[tuple[PhoneNumber, str]]:
        for place, country in enumerate(self._countries or ["ZZ"]):
            try:
                number = phonenumbers.parse(signs, country, keep_raw_input=True)
            except phonenumbers.NumberParseException:
                continue
            is_national = number.country_code_source in _NATIONAL
            form = PhoneNumberFormat.NATIONAL if is_national else PhoneNumberFormat.INTERNATIONAL
            written = phonenumbers.format_number(number, form).replace(" ext. ", " x")
            fit = phonenumbers.is_possible_number_with_reason(number)
            if fit == ValidationResult.IS_POSSIBLE_LOCAL_ONLY and is_national and not place:
                if len(signs) == MIN_PHONE_DIGITS and signs[0] != "0":
                    yield number, written if signs_of(PHONE, written) == signs else signs
            elif fit == ValidationResult.IS_POSSIBLE and _is_long_enough(number):
                # Another country's number must be written there just as it was given.
                is_exact = signs_of(PHONE, written) == signs and not written.isdecimal()
                is_home = not place and (is_exact or len(signs_of(PHONE, written)) <= len(signs))
                if is_home or (is_exact and is_national) or not is_national:
                    yield number, written

    def _postcode(self, signs: str) -> str | None:
        others = [] if signs.isdecimal() else self._postcodes
        for form in filter(None, [self._home_postcode, *others]):
            if found := form.match.fullmatch(signs):
                return form.joint.join(filter(None, found.groups())) or signs
        return None

    def _email(self, signs: str) -> str | None:
        user, _, host = signs.partition("@")
        if "." in host and " " in host.rpartition(".")[2].strip():  # "dot com please"
            return None
        host = host.replace(" ", "")
        address = f"{user.replace(' ', '')}@{self._providers.get(host) or host}"
        return address if len(address) <= MAX_EMAIL_CHARACTERS and _EMAIL.fullmatch(address) else None


def _is_long_enough(number: PhoneNumber) -> bool:
    """A country's few short numbers must not make half of an ordinary one pass for whole."""
    country = phonenumbers.region_code_for_country_code(number.country_code or 0)
    usual = phonenumbers.example_number(country)
    is_usual = not usual or len(str(number.national_number)) >= len(str(usual.national_number))
    return is_usual or phonenumbers.is_valid_number(number)


def signs_of(kind: ContactType, written: str) -> str:
    """Without what only sets its parts apart."""
    return written if kind == EMAIL else re.sub("[^+a-z0-9]", "", written.lower())


def _country_of(zone: str | None) -> str | None:
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8") if zone else ""
    rows = (line.split("\t") for line in table.splitlines())
    return next((row[0] for row in rows if row[2:3] == [zone]), None)
