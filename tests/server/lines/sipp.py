"""Scenarios for sipp, which fails if anything comes that is not expected."""

import asyncio
import subprocess

OFFER = """v=0
o=- 1 1 IN IP4 [local_ip]
s=-
c=IN IP4 [media_ip]
t=0 0
m=audio [media_port] RTP/AVP 0
"""


def send(method, number=1, *, branch="[branch]", target=None, to_tag="[peer_tag_param]", body=""):
    target = target or "sip:[service]@[remote_ip]:[remote_port]"
    content = "Content-Type: application/sdp\n" if body else ""
    return f"""<send><![CDATA[
{method} {target} SIP/2.0
Via: SIP/2.0/[transport] [local_ip]:[local_port];branch={branch}
From: <sip:sipp@[local_ip]:[local_port]>;tag=[pid]
To: <sip:[service]@[remote_ip]:[remote_port]>{to_tag}
Call-ID: [call_id]
CSeq: {number} {method}
Contact: <sip:sipp@[local_ip]:[local_port];transport=[transport]>
Max-Forwards: 70
{content}Content-Length: [len]

{body}]]></send>"""


def expect(status, optional=False):
    return f'<recv response="{status}" optional="{str(optional).lower()}"/>'


def invite(status, body=OFFER):
    """The ACK of a refusal is in the INVITE's own transaction."""
    branch = "z9hG4bK[pid]"
    ringing = expect(100, optional=True) + expect(180, optional=True)
    acknowledgement = send("ACK", branch="[branch]" if status == 200 else branch)
    return send("INVITE", branch=branch, body=body) + ringing + expect(status) + acknowledgement


HANG_UP = send("BYE", 2) + expect(200)
BE_HUNG_UP_ON = """<recv request="BYE"/><send><![CDATA[
SIP/2.0 200 OK
[last_Via:]
[last_From:]
[last_To:]
[last_Call-ID:]
[last_CSeq:]
Content-Length: 0

]]></send>"""


async def run(folder, steps, user, port, *options):
    """Gives its complaint, or nothing."""
    folder.mkdir()
    (folder / "steps.xml").write_text(f'<?xml version="1.0"?>\n<scenario name="call">{steps}</scenario>')
    command = ["sipp", f"127.0.0.1:{port}", "-sf", "steps.xml", "-s", user, "-i", "127.0.0.1", "-m", "1"]
    command += ["-nostdin", "-timeout", "40", "-timeout_error", *options]
    process = await asyncio.create_subprocess_exec(
        *command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    _, complaint = await process.communicate()
    return f"{process.returncode}: {complaint.decode()}" if process.returncode else ""
