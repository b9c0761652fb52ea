// Loads what keeps the device ready, for the pad and for notifications, only where it has work to do.

function holdsUnsent() {
  try {
    return Object.keys(localStorage).some((key) => /^pad:.*:outbox$/.test(key));
  } catch {
    return false;
  }
}

// Loading fails if the page is left or the connection drops meanwhile. The next page tries again.
if (navigator.serviceWorker || holdsUnsent()) import("./pad/device.js").catch(console.warn);
if (window.Notification?.permission === "granted") {
  import("./push/subscription.js").then(({ renew, clearSeen }) => Promise.all([renew(), clearSeen()])).catch(console.warn);
}
