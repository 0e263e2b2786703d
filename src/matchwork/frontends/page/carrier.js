// How a call reaches the service: here, over HTTP. The static site has a file of its own for this.

/** Resolves to the service's reply, `{value}` or `{problem}`. Rejects if it cannot be reached. */
export async function carry(name, args, signal) {
  const response = await fetch(`page/${name}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(args),
    signal,
  });
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  return response.ok ? reply : { problem: reply };
}

/** The site has a board to play on while its service starts. Here the service runs already. */
export const earlyGame = () => null;
