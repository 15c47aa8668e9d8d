/** Keeps the edits safe: as a draft after each one, and as a file, by download or through a host, when asked. */
class Saver {
  constructor(editor, settings) {
    Object.assign(this, { editor, settings, source: editor.page.source, draft: new Draft(settings.key) });
    this.host = settings.host && new HostClient(settings.host);
    this.opened = editor.state; // what opening the page again would show
    this.saved = editor.state;
    addEventListener("beforeunload", (event) => this.isUnsaved && event.preventDefault());
    // Another tab with the same document may have written its own draft since.
    addEventListener("pagehide", () => this.isUnsaved && this.remember());
  }

  get isUnsaved() {
    return this.editor.state !== this.saved;
  }

  get record() {
    return recordJson(this.editor.state, this.source.text, this.settings);
  }

  /** Bring back the edits from the last time that the document was open, as a step that can be undone. */
  recall() {
    const draft = this.draft.read();
    if (!draft) return;
    const isStale = Boolean(this.host?.saveUrl) && draft.version !== this.host.version;
    if (isStale) this.host.version = draft.version; // so that saving meets the conflict
    if (draft.isSaved) this.saved = draft.state;
    this.editor.setEditing(true);
    this.editor.apply("the earlier edits", { state: draft.state, focus: {} });
    const message = draft.isSaved
      ? "This is the version that you last saved from here."
      : "Your unsaved edits are back.";
    const change = isStale ? " The file has changed since you made them." : "";
    notify(message + change, {
      [draft.isSaved ? "Show the original" : "Discard them"]: () => {
        if (isStale) this.host.version = this.settings.host.version;
        this.saved = this.opened;
        this.editor.apply("going back to the original", { state: this.opened, focus: {} });
      },
    });
  }

  remember() {
    const { state } = this.editor;
    const draft = state === this.opened ? null : { state, isSaved: !this.isUnsaved, version: this.host?.version };
    if (!this.draft.write(draft) && this.isUnsaved && !this.hasWarned) {
      this.hasWarned = true;
      notify("This browser cannot keep a draft of your edits. Save before you leave the page.");
    }
    byId("save").classList.toggle("primary", this.isUnsaved);
    byId("save").textContent = this.host?.saveUrl ? "Save" : "Save JSON";
    byId("edit").textContent = this.isUnsaved ? "Edit (unsaved)" : "Edit";
  }

  save() {
    return this.host?.saveUrl ? this.saveToHost() : this.saveJson();
  }

  saveJson() {
    const name = this.download("json", `${this.record}\n`);
    const { withheld } = this.settings;
    const lacks = withheld.length
      ? ` Keep the original too: this page, and so the copy, lacks its ${listed(withheld)}.`
      : "";
    notify(`Downloading ${name}.${lacks}`);
    if (!this.host?.saveUrl) this.markSaved(this.editor.state);
  }

  saveRs3() {
    const { state, page } = this.editor;
    const offered = (kind, type) => page.terms.offered(kind).map(({ name }) => [name, type]);
    const declared = [
      ...this.settings.relationTypes,
      ...offered("satellite", "rst"),
      ...offered("multinuclear", "multinuc"),
    ];
    const name = this.download("rs3", rs3Xml(state, this.source, declared));
    const lost = ["relations", "secondary_edges", "signals"].filter((layer) => state[layer].length);
    const names = listed(lost.map((layer) => layer.replace("_", " ")));
    notify(
      `Downloading ${name}.${lost.length ? ` It has the units and the tree; only JSON also holds the ${names}.` : ""}`,
    );
    if (!this.host?.saveUrl && state.relations === this.saved.relations) this.markSaved(state);
  }

  async saveToHost() {
    if (this.isSaving) return;
    const { state } = this.editor;
    this.isSaving = true;
    try {
      await this.host.save(this.record);
      this.opened = state;
      notify("Saved.");
      this.markSaved(state);
    } catch ({ message, version }) {
      const replace = () => {
        this.host.version = version;
        this.saveToHost();
      };
      notify(`Not saved. ${message.replace(/\.?$/, ".")} Your edits are still here.`, {
        "Download a copy": () => this.saveJson(),
        ...(typeof version === "string" && { "Replace it with mine": replace }),
      });
    } finally {
      this.isSaving = false;
    }
  }

  markSaved(state) {
    this.saved = state;
    this.remember();
  }

  /** Returns the file's name. */
  download(extension, content) {
    const stem = Array.from(this.editor.page.data.title.replace(/[\\/:*?"<>|]+/g, "-"))
      .slice(0, 60)
      .join("");
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    const link = Object.assign(element("a"), { href, download: `${stem || "document"}.${extension}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return link.download;
  }
}
