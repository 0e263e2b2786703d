/** The content of a compressed blob, as a response. */
export const unzipped = (blob, init) =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")), init);
