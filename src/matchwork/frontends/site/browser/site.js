// Where the site's bundle starts. The carrier comes first, so that Python's download does.

export { carry } from "./carrier.js";
import "./main.js";
