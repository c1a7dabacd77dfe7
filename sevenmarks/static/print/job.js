// Follows a document's job, and opens its file when it is done.

const POLL_MS = 250;
const PATIENCE_MS = 10_000;
const started = Date.now();

async function ask() {
  try {
    const response = await fetch(location.href, { headers: { Accept: "application/json" } });
    // The job was cleared away, or the session has ended: the page itself will say which.
    if (response.redirected || response.status === 404) return { status: "failed" };
    return await response.json();
  } catch {
    return { status: "queued", progress: 0 };
  }
}

async function follow() {
  const job = await ask();
  if (job.status === "failed") {
    location.reload();
  } else if (job.status === "done") {
    // The button stays for a browser that saves the file instead of showing it.
    document.querySelector(".making").hidden = true;
    document.querySelector(".ready").hidden = false;
    location.replace(document.querySelector(".ready a").href);
  } else {
    document.querySelector("progress").value = job.progress;
    document.querySelector(".stalled").hidden = job.status !== "queued" || Date.now() - started < PATIENCE_MS;
    setTimeout(follow, POLL_MS);
  }
}

follow();
