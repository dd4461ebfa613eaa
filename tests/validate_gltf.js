// Prints the Khronos validator's messages for each file that is named, as JSON.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

async function messages(file) {
  const externalResourceFunction = async (uri) =>
    new Uint8Array(fs.readFileSync(path.resolve(path.dirname(file), decodeURIComponent(uri))));
  const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { externalResourceFunction });
  return report.issues.messages;
}

Promise.all(process.argv.slice(2).map(messages)).then((found) => console.log(JSON.stringify(found.flat())));
