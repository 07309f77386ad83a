/** Small archives and crawls, written byte by byte. */

import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { ZipFile } from 'yazl';
import { table } from '../harness.ts';

export const SITE = 'https://wells.example';
export const page = (name, depth = name.length) =>
  `<html><body><h1>${name}</h1>${table(`#Well | ${name}`, `#Depth | ${depth}`, '#Map | <a href="map">map</a>')}</body></html>`;
export const bytes = (...parts) => Buffer.concat(parts.flat().map((part) => Buffer.from(part)));
export const lines = (fields) =>
  Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`));

export function record(type, path, block, fields = {}) {
  const own = { 'WARC-Type': type, 'WARC-Target-URI': SITE + path, 'WARC-Date': '2031-03-01T10:00:00Z', ...fields };
  return bytes('WARC/1.1\r\n', lines({ ...own, 'Content-Length': bytes(block).length }), '\r\n', block, '\r\n\r\n');
}
export const http = (body, headers = {}, status = 200) =>
  bytes(`HTTP/1.1 ${status} Whatever\r\n`, lines({ 'Content-Type': 'text/html', ...headers }), '\r\n', body);
export const response = (path, body, headers, fields) => record('response', path, http(body, headers), fields);
export const chunked = (body) =>
  bytes(
    [body.subarray(0, 20), body.subarray(20)].map((part) => bytes(`${part.length.toString(16)};x=1\r\n`, part, '\r\n')),
    '0\r\n\r\n',
  );

export function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

export function tarOf(files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) tar.entry({ name }, Buffer.from(content));
  tar.finalize();
  return buffer(tar);
}

export const harEntry = (path, content, more = {}) => ({
  startedDateTime: '2031-03-01T11:00:00.000+01:00',
  request: { method: 'GET', url: SITE + path, ...more.request },
  response: { status: more.status ?? 200, headers: [], content: { mimeType: 'text/html', ...content } },
});
export const harOf = (...entries) => JSON.stringify({ log: { version: '1.2', entries } }, null, 1);

export const mhtmlOf = (body, partHeaders, path = '/a') =>
  bytes(
    lines({
      From: '<Saved by a browser>',
      Date: 'Sat, 1 Mar 2031 10:00:00 -0000',
      'Content-Type': 'multipart/related;\r\n\tboundary="cut"',
    }),
    ['\r\n--cut\r\n', ...lines({ 'Content-Location': SITE + path, ...partHeaders }), '\r\n', body],
    ['\r\n--cut\r\nContent-Type: text/html\r\n\r\n', page('Frame'), '\r\n--cut--\r\n'],
  );
