// Every click on a point since the viewer met this session. See pages/parts/clicks.py.

export class ClickList {
  add(session, row) {
    if (session !== this.sent?.session) this.sent = { session, name: Math.random().toString(36), rows: [] };
    this.sent = { ...this.sent, rows: [...this.sent.rows, row] };
    return this.sent;
  }
}
