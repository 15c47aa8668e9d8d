/** The server behind a served page: see Host in views/editing.py. */
class HostClient {
  constructor({ save_url, parse_url, version, headers }) {
    Object.assign(this, { saveUrl: save_url, parseUrl: parse_url, version, headers });
  }

  /** Send a record, as JSON text. A refusal is thrown as an error, with the host's message and any `version`. */
  async post(url, record) {
    const response = await fetch(url, {
      method: "POST",
      headers: { ...this.headers, "Content-Type": "application/json" },
      body: `{"record":${record},"version":${JSON.stringify(this.version)}}`,
    }).catch(() => {
      throw new Error("The server does not answer.");
    });
    const answer = await response.json().catch(() => null);
    if (response.ok && answer && !response.redirected) return answer;
    const message =
      typeof answer?.message === "string"
        ? answer.message
        : `The server's answer was of no use (status ${response.status}).`;
    throw Object.assign(new Error(message), { version: response.status === 409 ? answer?.version : undefined });
  }

  async save(record) {
    this.version = (await this.post(this.saveUrl, record)).version ?? null;
  }

  async parse(record) {
    return (await this.post(this.parseUrl, record)).record;
  }
}
