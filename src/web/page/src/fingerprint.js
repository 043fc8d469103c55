// Shared by the page and its build.

/**
 * A number that stands for the words of a comment, with or without its `#` signs.
 * @param {string} comment
 */
export function fingerprint(comment) {
  const letters = [...comment.replace(/[#\s]/g, "")];
  return letters.reduce((sum, it) => (Math.imul(sum, 31) + it.charCodeAt(0)) | 0, 0);
}
