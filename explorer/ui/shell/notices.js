// The toasts at the bottom of the window: what was deleted, and what the page is waiting for.

const NOTICE_SHOWN = 10_000; // ms

class Notices {
  constructor(undo) {
    const line = (className) => Object.assign(document.createElement("p"), { className });
    this.root = Object.assign(document.createElement("div"), { className: "notices", role: "status" });
    this.offline = line("offline");
    this.restoring = line("restoring");
    this.deleted = line("deleted");
    this.what = document.createElement("span");
    this.undo = Object.assign(document.createElement("button"), { onclick: undo });
    this.deleted.append(this.what, this.undo);
    this.restoring.hidden = this.deleted.hidden = true;
    this.root.append(this.offline, this.restoring, this.deleted);
  }

  translate(words) {
    this.offline.textContent = words.offline;
    this.restoring.textContent = words.restoring;
    this.undo.textContent = words.undo;
  }

  // Shows a deletion with an Undo button. The server sends it while it is the last change.
  showDeletion(deletion) {
    if (deletion?.number === this.number) return;
    this.number = deletion?.number;
    clearTimeout(this.hiding);
    this.what.textContent = deletion?.text ?? "";
    this.deleted.hidden = !deletion;
    this.hiding = setTimeout(() => this.hideUnlessInUse(), NOTICE_SHOWN);
  }

  hideUnlessInUse() {
    if (!this.deleted.matches(":hover, :focus-within")) this.deleted.hidden = true;
    else this.hiding = setTimeout(() => this.hideUnlessInUse(), 1000);
  }
}
