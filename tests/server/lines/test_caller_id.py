import pytest

from callframe.server.lines.caller_id import caller_id


@pytest.mark.parametrize(
    "address",
    [
        *(
            None,
            "",
            "anonymous",
            "Restricted",
            "UNKNOWN",
            "No Caller ID",
            "Numéro masqué",
            "client:Anonymous",
        ),
        *("+266696687", "+7378742833", "+86282452253", "2562533", "+0000000000", "tel:unavailable"),
        *("sip:Anonymous@pbx.example", "sip:a17@anonymous.invalid:5060", "sips:private@192.0.2.1;user=phone"),
        *("sip:asterisk@192.0.2.1", "sip:%61nonymous@pbx.example", "sip:192.0.2.1", "sip:0000@pbx.example"),
    ],
)
def test_a_withheld_number_is_no_caller(address):
    assert caller_id(address) is None


@pytest.mark.parametrize(
    ("address", "caller"),
    [
        ("+14125550100", "+14125550100"),
        ("sip:%2B14125550100;npdi@trunk.example:5060;user=phone", "+14125550100"),
        ("tel:+1-412-555-0100", "+14125550100"),
        ("sip:204@pbx.example", "204"),
        ("sip:Ann@PBX.example:5070;transport=tcp", "Ann@pbx.example"),
        ("sip:privateer@pbx.example", "privateer@pbx.example"),
        ("client:ann", "client:ann"),
    ],
)
def test_a_caller_is_the_same_by_any_route(address, caller):
    assert caller_id(address) == caller
