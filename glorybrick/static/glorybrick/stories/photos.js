// A body past the limit is refused unread, and the captions with it, so the form says so before it is sent.
for (const input of document.querySelectorAll("input[type=file][data-together]")) {
  input.addEventListener("change", () => {
    const { most, each, together } = input.dataset;
    const files = [...input.files];
    const large = files.find((file) => file.size > each * 1e6);
    let fault = "";
    if (large) fault = `“${large.name}” is larger than ${each} MB, the most for one photo.`;
    else if (files.length > most) fault = `Choose at most ${most} photos at once.`;
    else if (files.reduce((sum, file) => sum + file.size, 0) > together * 1e6)
      fault = `These come to more than ${together} MB. Choose fewer, and add the rest afterwards.`;
    input.setCustomValidity(fault);
    input.reportValidity();
  });
}
