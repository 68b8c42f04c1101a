import { bench } from "vitest";
import { churn, hash } from "./work.mjs";

bench("hash 2000", () => void (globalThis.sink = hash(2000)));
bench("hash 8000", () => void (globalThis.sink = hash(8000)));
bench("churn", () => void (globalThis.sink = churn(2000)));
