"""The address that phones use, and the step that proves one can reach it."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from sevenmarks.web import tunnels
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.addresses import (
    comes_from_elsewhere,
    hall_address,
    is_loopback,
    is_lost,
    is_proven,
    likely_addresses,
    origin_of,
)
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Line
from sevenmarks.web.live import live_page
from sevenmarks.web.notes import read_note, write_note
from sevenmarks.web.validators import clean_address
from tournaments.actions.events import change_settings, prove_address
from tournaments.models import Tournament


class AddressForm(EditForm):
    hall_address = Line(label="The hall’s address", max_length=190, required=False)

    def clean_hall_address(self) -> str:
        return clean_address(self.cleaned_data["hall_address"])


class TunnelForm(forms.Form):
    tunnel = Line(label="The tunnel’s address", max_length=190)

    def clean_tunnel(self) -> str:
        typed = self.cleaned_data["tunnel"]
        address = clean_address(typed if "://" in typed else f"https://{typed}")
        if fault := tunnels.fault_in_tunnel(address):
            raise forms.ValidationError(fault)
        return address


def _secret(tournament: Tournament) -> str:
    return salted_hmac("try-a-phone", str(tournament.uuid), algorithm="sha256").hexdigest()[:12]


@directing
def phones(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    address = hall_address(request, tournament)
    # Testing it makes this computer ask for an address, which only its own administrator may have it do.
    can_tunnel = request.user.is_superuser and not settings.PUBLIC_URL
    is_tunnel = "tunnel" in request.POST and can_tunnel and tunnels.public_port
    tunnel_form = TunnelForm(request.POST if is_tunnel else None, initial={"tunnel": read_note("tunnel")})
    if tunnel_form.is_valid():
        write_note("tunnel", address := tunnel_form.cleaned_data["tunnel"])
        change_settings(tournament, {"hall_address": address}, request.actor)
        prove_address(tournament, address)
        messages.success(request, "The tunnel works. Cards and score sheets now print its address.")
        return redirect("desk:phones", tournament.slug)
    form = AddressForm(None if "tunnel" in request.POST else request.POST or None, initial={"hall_address": address})
    if form.is_valid():
        change_settings(tournament, form.cleaned_data, request.actor)
        messages.success(request, "Saved. Try it with a phone before you print.")
        return redirect("desk:phones", tournament.slug)
    context = {
        "form": form,
        "tunnel_form": tunnel_form if can_tunnel else None,
        "public_port": tunnels.public_port,
        "address": address,
        "link": address + reverse("desk:try-phone", args=[tournament.slug, _secret(tournament)]),
        "others": [each for each in likely_addresses(request) if each != address],
        "is_unreachable": is_loopback(urlsplit(address).hostname or ""),
        "is_proven": is_proven(request, tournament),
        "address_has_moved": is_lost(tournament.hall_address),
    }
    return live_page(request, "desk/setup/phones.html", tournament.standings_version, lambda: context)


def try_phone(request: HttpRequest, slug: str, secret: str) -> HttpResponse:
    """What the QR code opens. It needs no account, and proves nothing from the director's own computer."""
    tournament = get_object_or_404(Tournament, slug=slug)
    if not constant_time_compare(secret, _secret(tournament)):
        raise Http404
    if is_phone := comes_from_elsewhere(request):
        prove_address(tournament, origin_of(request))
    return render(request, "desk/setup/try_phone.html", {"tournament": tournament, "is_phone": is_phone})
