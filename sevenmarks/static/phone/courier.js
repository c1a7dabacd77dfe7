// Carries a ledger's messages to the desk in order, each until a reply names it, and brings back the news.

import { isHeldBack } from "./ledger.js";

const PATIENCE_MS = 8000;

export class Courier {
  #isSending = false;
  #isPolling = false;
  #tag = null;
  /** The one that last answered comes first: this page's own, as "", or its standby. */
  servers = [""];
  standby = "";
  /** The matches that cannot take sheets yet. Each holds up only its own. */
  notStarted = new Set();
  /** Why the last send and the last poll failed: "offline", "unknown_key" or null. */
  sendTrouble = null;
  pollTrouble = null;
  onchange = () => {};

  constructor(ledger, authorization, request = (...parts) => fetch(...parts)) {
    Object.assign(this, { ledger, authorization, request });
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    const notStarted = new Set();
    const next = () => {
      const first = this.ledger.unsent.find((message) => !notStarted.has(message.match));
      return first && !isHeldBack(first) ? first : null;
    };
    let trouble = null;
    try {
      for (let message = next(); message && !trouble; message = next()) {
        // Until it is known not to have arrived, only another sheet can undo it.
        if (!message.isTried) this.ledger.amend(message, { isTried: true });
        const { status, json } = await this.#post(message);
        if (status === 200 && json?.id === message.id) this.ledger.delivered(message, json);
        else if (json?.code === "not_started") {
          notStarted.add(message.match);
          this.ledger.amend(message, { isTried: false });
        } else if (isFinal(status, json)) this.ledger.amend(message, { outcome: "refused", detail: json.detail });
        else trouble = troubleWith(json);
        this.onchange();
      }
    } finally {
      this.#isSending = false;
    }
    Object.assign(this, { sendTrouble: trouble, notStarted });
    this.onchange();
  }

  /** Gives whether the desk answered. */
  async poll() {
    if (this.#isPolling) return false;
    this.#isPolling = true;
    const { day, device, store } = this.ledger;
    const headers = this.#tag ? { "If-None-Match": this.#tag } : {};
    const { status, json, tag } = await this.#call(`phone/?device=${device}`, { headers });
    this.#isPolling = false;
    const isNews = status === 200 && json?.event?.id === day.event.id;
    this.pollTrouble = isNews || status === 304 ? null : troubleWith(json);
    if (this.pollTrouble) this.forgetTag();
    if (isNews) this.standby = json.standby;
    // News that was overtaken by a reply, here or in another tab, would bring back an older score.
    if (isNews && this.ledger.day === day) {
      this.#tag = tag;
      store.set("clock-lead", Date.parse(json.now) - Date.now());
      this.ledger.refresh(json);
    }
    this.onchange();
    return !this.pollTrouble;
  }

  /** After any gap the server may have been restored, and may be using the same tags for other scores. */
  forgetTag() {
    this.#tag = null;
  }

  #post({ id, match, sitting, version, device, game, kind, content, basedOn, confirmed, intent }) {
    const [path, fields] = content
      ? [`games/${game}/sheets/`, { ...content, based_on: basedOn, confirmed, sitting, version, intent }]
      : ["flags/", { kind, game }];
    const body = JSON.stringify({ id, device, ...fields });
    const headers = { "Content-Type": "application/json" };
    return this.#call(`matches/${match}/${path}`, { method: "POST", body, headers });
  }

  async #call(path, options) {
    const patience = PATIENCE_MS / (this.pollTrouble ? this.servers.length : 1);
    for (const server of this.servers) {
      const reply = await this.#ask(`${server}/api/v1/${path}`, options, patience);
      if (!(reply.status < 500)) continue;
      this.servers = [server, ...this.servers.filter((each) => each !== server)];
      return reply;
    }
    return {};
  }

  async #ask(address, options, patience) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), patience);
    const headers = { ...options.headers, Authorization: this.authorization };
    const settings = { ...options, headers, signal: abort.signal, cache: "no-store", redirect: "manual" };
    try {
      const reply = await this.request(address, settings);
      return { status: reply.status, tag: reply.headers.get("ETag"), json: await reply.json().catch(() => null) };
    } catch {
      return {};
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Only our own server's refusals are final: a Wi-Fi sign-in page can answer with any status. */
const isFinal = (status, json) => [400, 403, 404, 409, 413].includes(status) && json?.code && json.detail;
const troubleWith = (json) => (json?.code === "unknown_key" ? json.code : "offline");
