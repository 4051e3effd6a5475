
// This file takes the engine and the content out of the page's data blocks. It runs before the browser has read them.

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

// takeBlocks removes the blocks of a kind that the browser has read to their ends, and returns their bytes.
function takeBlocks(kind) {
  return [...document.querySelectorAll(`script.${kind}`)].filter((block) => block.nextSibling).map((block) => {
    block.remove();
    return fromBase64(block.textContent);
  });
}

async function unzip(...pieces) {
  const { readable, writable } = new DecompressionStream("gzip"), writer = writable.getWriter();
  // An error reaches the reader too, which reports it.
  Promise.all([...pieces.map((piece) => writer.write(piece)), writer.close()]).catch(() => {});
  return new Uint8Array(await new Response(readable).arrayBuffer());
}

// engineWorker is the whole script of a worker. It receives the engine's pieces and then null, and answers with a module or with null.
function engineWorker() {
  const { readable, writable } = new DecompressionStream("gzip"), writer = writable.getWriter();
  onmessage = ({ data }) => (data ? writer.write(data) : writer.close()).catch(() => {});
  WebAssembly.compileStreaming(new Response(readable, { headers: { "Content-Type": "application/wasm" } }))
    .then((module) => postMessage(module)).catch(() => postMessage(null));
}

// compileEngine unpacks the engine on another thread, piece by piece, while this one reads and lays out the rest of the page.
async function compileEngine(pageIsRead) {
  let worker;
  const fromWorker = new Promise((resolve, reject) => {
    worker = new Worker(URL.createObjectURL(new Blob([`(${engineWorker})()`], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = worker.onmessageerror = reject;
  }).catch(() => null);
  const pieces = [], sendPieces = () => {
    for (const piece of takeBlocks("engine")) {
      pieces.push(piece);
      worker?.postMessage(piece);
    }
  };
  const observer = new MutationObserver(sendPieces);
  observer.observe(document.body, { childList: true });
  await pageIsRead;
  observer.disconnect();
  sendPieces();
  worker?.postMessage(null);
  const module = await fromWorker;
  worker?.terminate();
  // A viewer may forbid workers. If the engine is damaged instead, this reports it.
  return module ?? WebAssembly.compile(await unzip(...pieces));
}
