// In the worker: the pixels and the network for pictures.py, which decides all the rest.

let network;

async function loadNetwork({ script, files, opened }) {
  const { env, InferenceSession, Tensor } = await import(script);
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = await opened(files["ort.wasm.bin"]);
  const sessions = {};
  return async (model, { data, width, height }) => {
    const session = (sessions[model] ??= await InferenceSession.create(
      await files[model].arrayBuffer(),
    ));
    const pixels = new Tensor("uint8", new Uint8Array(data.buffer), [height, width, 4]);
    return (await session.run({ pixels })).marks.data;
  };
}

function blank(width, height) {
  const canvas = new OffscreenCanvas(Math.ceil(width), Math.ceil(height));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  return context;
}

function resized(source, width, height) {
  const context = blank(width, height);
  context.drawImage(source, 0, 0, context.canvas.width, context.canvas.height);
  return context;
}

/** A decoded picture, which can be scaled down and shown to the network. */
class BrowserImage {
  #levels;

  constructor(bitmap) {
    [this.width, this.height, this.#levels] = [bitmap.width, bitmap.height, [bitmap]];
  }

  reduce(factor) {
    [this.width, this.height] = [this.width / factor, this.height / factor].map(Math.ceil);
    this.#levels = [resized(this.#levels[0], this.width, this.height).canvas];
  }

  /** Halved until a pixel is about `step` wide: some browsers skip thin sticks in a longer leap. */
  #level(step) {
    const wanted = Math.max(0, Math.floor(Math.log2(step)));
    while (this.#levels.length <= wanted) {
      const last = this.#levels.at(-1);
      this.#levels.push(resized(last, last.width / 2, last.height / 2).canvas);
    }
    return this.#levels[wanted];
  }

  thumbnail(side) {
    const source = this.#level(Math.min(this.width, this.height) / side);
    return resized(source, side, side).getImageData(0, 0, side, side).data;
  }

  /** The six `steps` take a pixel of the view to its place in the picture. */
  look(model, width, height, ground, ...steps) {
    const view = blank(width, height);
    view.fillStyle = ground;
    view.fillRect(0, 0, width, height);
    view.setTransform(new DOMMatrix(steps).inverse());
    view.drawImage(this.#level(Math.hypot(steps[0], steps[1])), 0, 0, this.width, this.height);
    return network(model, view.getImageData(0, 0, width, height));
  }
}

/** The service's reply to `read`. `part` holds ONNX Runtime and the models. */
export async function read(pyodide, { picture, lang }, part) {
  network ??= await loadNetwork(part);
  const text = atob(picture);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const decode = async () => {
    const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => undefined);
    return bitmap && new BrowserImage(bitmap);
  };
  const python = pyodide.pyimport("matchwork.frontends.site.pictures");
  return JSON.parse(await python.read(bytes.length, text.slice(0, 12), decode, lang));
}
