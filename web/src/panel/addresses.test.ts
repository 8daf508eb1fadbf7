import { expect, test } from "@playwright/test";
import { isWebAddress, splitAtAddresses } from "./addresses.js";

test("an address in a note ends before the punctuation around it", () => {
  const cases = {
    "See https://a.example/b?c=1&d=2.": ["https://a.example/b?c=1&d=2"],
    "(HTTP://a.example/x), then <https://b.example>!": ["HTTP://a.example/x", "https://b.example"],
    "[Go](https://a.example/Go_(game))": ["https://a.example/Go_(game)"],
    "**https://a.example/ñ** y `http://[::1]:80/`": ["https://a.example/ñ", "http://[::1]:80/"],
    "見て https://a.example/頁。次": ["https://a.example/頁"],
    "https://... and http:// and xhttp://a.example and javascript:alert(1)": [],
  };
  for (const [note, addresses] of Object.entries(cases)) {
    const pieces = splitAtAddresses(note);
    expect(pieces.filter((_, place) => place % 2)).toEqual(addresses);
    expect(pieces.join("")).toBe(note);
  }
});

test("no other scheme is a web address, however it is written", () => {
  const urls = [
    "javascript:x",
    " javascript:x//https://a",
    "java\nscript:x",
    "data:text/html,x",
    "//a.example",
    "/a",
  ];
  expect(urls.filter(isWebAddress)).toEqual([]);
});
