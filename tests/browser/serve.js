import process from "node:process";
import { serve } from "./host.js";

await serve("dist", Number(process.argv[2]));
