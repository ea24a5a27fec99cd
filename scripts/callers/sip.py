"""A SIP caller for loopback, with PCMU over UDP. It is no real phone, but a test can choose each packet."""

import asyncio
import re
import secrets
import struct
from contextlib import suppress
from itertools import count

from callers.caller import PATIENCE, Caller
from callers.relay import Faults, Relay
from callers.streams import Refused
from callframe.audio import mulaw

PCMU, KEY_EVENT = 0, 101
_KEYS = "0123456789*#"
_RTP = struct.Struct(">BBHII")
_ECHOED = ("Via", "From", "To", "Call-ID", "CSeq")


def header(message, name):
    return next(iter(_headers(message, name)), "")


def _headers(message, name):
    return re.findall(rf"^{name}: *(.*?)\r$", message, re.MULTILINE | re.IGNORECASE)


class Port(asyncio.DatagramProtocol):
    def __init__(self, receive):
        self.datagram_received = receive

    @classmethod
    async def open(cls, receive, host="127.0.0.1"):
        loop = asyncio.get_running_loop()
        return (await loop.create_datagram_endpoint(lambda: cls(receive), local_addr=(host, 0)))[0]


class SipCaller(Caller):
    def __init__(self, address, faults=Faults(), behind_nat=False, source="127.0.0.1"):  # noqa: B008
        """`faults` befall the RTP that it sends. Behind NAT, its SDP names a port that it does not use."""
        super().__init__(address)
        self.requests = []  # that the server made, as text
        self.packets = []  # the headers of its RTP: payload type, sequence number, timestamp
        self.muted = False  # sends no RTP at all
        self._behind_nat, self._source = behind_nat, source
        self._relay = Relay(faults, self._deliver)
        self._answers = asyncio.Queue()
        self._numbers, self._sequence, self._versions = count(1), count(1), count(1)
        self._timestamp = 0

    async def _connect(self):
        host, port = re.search(r"@([\d.]+):(\d+)", self.address).groups()
        self._server, self._target, self._routes = (host, int(port)), self.address, []
        self._sip = await Port.open(self._on_sip, self._source)
        self._rtp = await Port.open(self._on_rtp, self._source)
        unused = await Port.open(lambda *_: None, self._source)
        for transport in (self._sip, self._rtp, unused):
            self._stack.callback(transport.close)
        self._media_port = (unused if self._behind_nat else self._rtp).get_extra_info("sockname")[1]
        self._own = "{}:{}".format(*self._sip.get_extra_info("sockname"))
        self._from = f"<sip:caller@{self._own}>;tag={secrets.token_hex(4)}"
        self._to, self._call_id = f"<{self.address}>", secrets.token_hex(8)
        await self.invite()
        self._stack.push_async_callback(self._hang_up)

    async def invite(self, direction="sendrecv"):
        """Again in mid-call, with `sendonly`, to hold."""
        answer = await self.request(
            "INVITE", {"Content-Type": "application/sdp"}, self._description(direction)
        )
        status, number = int(answer.split()[1]), header(answer, "CSeq").split()[0]
        self._to = header(answer, "To")
        if status != 200:
            self._send_request("ACK", number, re.search(r"branch=([\w]+)", answer)[1])
            raise Refused(status)
        self._target = re.search(r"<(.*?)>", header(answer, "Contact"))[1]
        self._routes = self._routes or _headers(answer, "Record-Route")[::-1]
        self.media = re.search(r"c=IN IP4 (\S+)", answer)[1], int(re.search(r"m=audio (\d+)", answer)[1])
        self._send_request("ACK", number, _branch())

    async def request(self, method, headers=None, body=""):
        """Gives the final answer."""
        number = next(self._numbers)
        self._send_request(method, number, _branch(), headers, body)
        async with asyncio.timeout(PATIENCE):
            while True:
                answer = await self._answers.get()
                if header(answer, "CSeq") == f"{number} {method}" and int(answer.split()[1]) >= 200:
                    return answer

    async def press(self, key, marker=True):
        """As RTP events, with the last packet sent three times."""
        began = self._timestamp
        for step, last in enumerate([False] * 3 + [True] * 3):
            event = struct.pack(">BBH", _KEYS.index(key), last << 7 | 10, 160 * min(step + 1, 4))
            self._send_rtp(KEY_EVENT | (marker and step == 0) << 7, began, event)
            await asyncio.sleep(0 if last else 0.02)

    def jump(self, packets=0, samples=0):
        """Moves its RTP's sequence numbers or timestamps, as a PBX may when it bridges a call anew."""
        self._sequence = count(next(self._sequence) + packets)
        self._timestamp += samples

    async def report_transfer(self, status):
        """Tells the server how the call that its REFER asked for went."""
        headers = {"Event": "refer", "Subscription-State": "terminated", "Content-Type": "message/sipfrag"}
        await self.request("NOTIFY", headers, f"SIP/2.0 {status}\n")

    def _description(self, direction):
        return (
            f"v=0\no=- 1 {next(self._versions)} IN IP4 {self._source}\ns=-\nc=IN IP4 {self._source}\nt=0 0\n"
            f"m=audio {self._media_port} RTP/AVP {PCMU} {KEY_EVENT}\na=rtpmap:{PCMU} PCMU/8000\n"
            f"a=rtpmap:{KEY_EVENT} telephone-event/8000\na=ptime:20\na={direction}\n"
        )

    async def _hang_up(self):
        if not self.ended.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self.request("BYE"), 2)

    async def _transmit(self, samples):
        if not self.muted:
            self._send_rtp(PCMU, self._timestamp, mulaw.encode(samples))
        self._timestamp += len(samples)

    def _send_rtp(self, kind, timestamp, payload):
        self._relay.carry(_RTP.pack(0x80, kind, next(self._sequence) % 2**16, timestamp % 2**32, 1) + payload)

    def _deliver(self, packet):
        if not self._rtp.is_closing():
            self._rtp.sendto(packet, self.media)

    def _on_rtp(self, packet, _):
        if packet[1] & 0x7F == PCMU:  # another call's RTCP, which can be shorter, may come to this port
            _, _, sequence, timestamp, _ = _RTP.unpack_from(packet)
            self.packets.append((PCMU, sequence, timestamp))
            self._arrived(mulaw.decode(packet[_RTP.size :]))

    def _send_request(self, method, number, branch, headers=None, body=""):
        body = body.replace("\n", "\r\n")
        lines = [
            f"{method} {self._target} SIP/2.0",
            f"Via: SIP/2.0/UDP {self._own};branch={branch};rport",
            *(f"Route: {route}" for route in self._routes),
            f"From: {self._from}\r\nTo: {self._to}\r\nCall-ID: {self._call_id}\r\nCSeq: {number} {method}",
            f"Contact: <sip:caller@{self._own}>\r\nMax-Forwards: 70",
            *(f"{name}: {value}" for name, value in (headers or {}).items()),
            f"Content-Length: {len(body)}\r\n\r\n{body}",
        ]
        self._sip.sendto("\r\n".join(lines).encode(), self._server)

    def _on_sip(self, data, sender):
        if not data[:1].isalpha():  # RTCP for the call whose RTP port is the one before this
            return
        message = data.decode()
        if message.startswith("SIP/"):
            self._answers.put_nowait(message)
            return
        self.requests.append(message)
        if message.startswith("ACK"):
            return
        status = "202 Accepted" if message.startswith("REFER") else "200 OK"
        echoed = "".join(f"{name}: {value}\r\n" for name in _ECHOED for value in _headers(message, name))
        head, body = f"SIP/2.0 {status}\r\n{echoed}Contact: <sip:caller@{self._own}>\r\n", ""
        if message.startswith("INVITE"):
            head += "Content-Type: application/sdp\r\n"
            body = self._description("recvonly" if "a=sendonly" in message else "sendrecv").replace(
                "\n", "\r\n"
            )
        self._sip.sendto(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode(), sender)
        if message.startswith("BYE"):
            self.ended.set()


def _branch():
    return f"z9hG4bK{secrets.token_hex(8)}"
