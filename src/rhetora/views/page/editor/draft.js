/** The edits, kept in the browser's storage for the next time that this document is opened. */
class Draft {
  constructor(key) {
    this.key = `rhetora-draft-1-${key}`;
  }

  /** What was last written, or null. A browser may forbid storage altogether. */
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  /** Keep a draft or, given null, forget it. Returns whether that worked. */
  write(draft) {
    try {
      if (draft) this.store(JSON.stringify(draft));
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }

  /** When storage is full, drafts that have been saved to a file make room. Unsaved ones never do. */
  store(json) {
    try {
      localStorage.setItem(this.key, json);
    } catch {
      const isSpare = (key) => key.startsWith("rhetora-draft-") && JSON.parse(localStorage.getItem(key)).isSaved;
      for (const key of Object.keys(localStorage).filter(isSpare)) localStorage.removeItem(key);
      localStorage.setItem(this.key, json);
    }
  }
}
