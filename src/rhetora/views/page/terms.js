/** The labels' colours and plain words, from views/terms.py. A kind is "satellite", "multinuclear" or "sense". */
class Terms {
  constructor(terms) {
    this.all = terms;
    this.byName = new Map(terms.map((term) => [`${term.kind} ${term.name}`, term]));
  }

  get(kind, name) {
    return this.byName.get(`${kind} ${name ?? ""}`) ?? { ...this.byName.get(`${kind} `), name };
  }

  offered(kind) {
    return this.all.filter((term) => term.kind === kind && term.isOffered);
  }
}

/** A term's meaning as a list of strings, with `part(0)` and `part(1)` where its two parts belong. */
function fillMeaning(term, part) {
  return term.meaning.split(/\{(\d)\}/).map((piece, index) => (index % 2 ? part(Number(piece)) : piece));
}
