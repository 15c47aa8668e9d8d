/** Show a message, with buttons for `actions` by name. It stays until it is closed or the next edit is made. */
function notify(message, actions = {}) {
  const box = byId("notice");
  const buttons = Object.entries({ ...actions, Close: () => {} }).map(([name, action]) =>
    button(name, () => {
      dismissNotice();
      action();
    }),
  );
  box.replaceChildren(element("span", "", message), ...buttons);
  box.hidden = false;
}

function dismissNotice() {
  byId("notice").hidden = true;
}

/** Such as "a, b and c". */
function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}
