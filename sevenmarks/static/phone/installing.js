// What a browser offers only over https: installing, reloading with no signal, and keeping the screen on.

export function install() {
  const { worker, manifest, icon } = document.getElementById("screen").dataset;
  const page = location.pathname;
  if (!isSecureContext) return;
  const link = (rel, href) => document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  link("manifest", `${manifest}?page=${page}`);
  link("apple-touch-icon", icon);
  try {
    navigator.serviceWorker.register(worker, { scope: page }).catch(() => {});
  } catch {
    // Private browsing has no workers.
  }
}

let wakeLock = null;

export function keepAwake(isWanted) {
  if (!isWanted || document.hidden) {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  } else {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  }
}
