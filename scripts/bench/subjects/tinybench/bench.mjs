import { Bench } from "tinybench";
import { churn, hash } from "./work.mjs";

const bench = new Bench();
bench.add("hash 2000", () => (globalThis.sink = hash(2000)));
bench.add("hash 8000", () => (globalThis.sink = hash(8000)));
bench.add("churn", () => (globalThis.sink = churn(2000)));
await bench.warmup();
await bench.run();
