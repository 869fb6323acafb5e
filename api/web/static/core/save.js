/**
 * Hands a file to the browser's downloads.
 * @param {string} name
 * @param {Blob} file
 */
export function save(name, file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
