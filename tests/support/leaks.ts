/** Every run of five characters of the key's secret that is in what was written. */
export function piecesIn(written, key) {
  const [text, secret] = [JSON.stringify(written), key.replace('bullrun_', '')];
  return [...secret.slice(4)].map((_, at) => secret.slice(at, at + 5)).filter((piece) => text.includes(piece));
}
