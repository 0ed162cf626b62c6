// Prints what an independent reader finds in an .aseprite file, as JSON.
const Aseprite = require("ase-parser");

const file = new Aseprite(require("fs").readFileSync(process.argv[2]), "sprites");
file.parse();
for (const cel of file.frames.flatMap((frame) => frame.cels)) {
  cel.rawCelData = cel.rawCelData.toString("base64");
}
const { width, height, layers, tags, slices, frames } = file;
console.log(JSON.stringify({ width, height, layers, tags, slices, frames }));
