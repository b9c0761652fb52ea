/** Offers `content` to the phone's share sheet. False if there is none, as on plain HTTP. */
export async function offerToShare(content) {
  try {
    await navigator.share(content);
    return true;
  } catch (error) {
    // The person closed the sheet, or it was open already.
    return ["AbortError", "InvalidStateError"].includes(error.name);
  }
}
