"""Clients that stop half way, as a phone does when it leaves the Wi-Fi."""

import socket

# Together their replies are more than the buffers on the way can hold.
UNREAD_REQUESTS = 10


def head(method, path, **headers):
    lines = {"Host": "127.0.0.1", "Content_Type": "application/json", **headers}
    written = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in lines.items())
    return f"{method} {path} HTTP/1.1\r\n{written}\r\n".encode()


def stalled_sender(port, path, authorization):
    line = socket.create_connection(("127.0.0.1", port))
    line.sendall(head("POST", path, Authorization=authorization, Content_Length=200) + b"{")
    return line


def stalled_reader(port, path="/static/vendor/idiomorph-0.8.0/idiomorph.esm.js", requests=UNREAD_REQUESTS):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    line.connect(("127.0.0.1", port))
    line.sendall(head("GET", path) * requests)
    return line
