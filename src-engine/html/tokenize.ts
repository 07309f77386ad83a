/**
 * The HTML standard's tokenizer (section 13.2.5) for a whole text, in front of parse5's tree builder. parse5's own takes
 * a character at a time; this one searches for the end of each text, value and script, and cuts it out at once.
 */

import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { html, Token, Tokenizer, TokenizerMode, type TokenHandler } from 'parse5';
import { remembering } from '../base/remember.ts';

/** The tree builder tells its tokenizer how to read what follows a tag. */
export type Builder = TokenHandler & { tokenizer: Pick<Tokenizer, 'state' | 'inForeignNode'> };

const { CHARACTER, WHITESPACE_CHARACTER, NULL_CHARACTER, START_TAG, END_TAG, COMMENT, EOF } = Token.TokenType;
const [BANG, DOUBLE_QUOTE, QUOTE, SLASH, EQUALS, CLOSE, QUERY] = [33, 34, 39, 47, 61, 62, 63];
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\t\n\f />]/gi;
const COMMENT_END = /--!?>/g;
/** Up to this many attributes are searched for a repeated name faster than a set is made. */
const FEW_ATTRIBUTES = 16;

const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 9 || code === 12 || code === 13;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const endsName = (code: number): boolean => code === CLOSE || code === SLASH || isSpace(code);
const withoutNulls = (text: string): string => text.replaceAll('\0', '\ufffd');

interface Name {
  written: string;
  name: string;
  id: html.TAG_ID;
}

/** As the key of an object, a name is one string wherever it stands, and is compared by its address. */
const nameOf = remembering((written): Name => {
  const [name = ''] = Object.keys({ [withoutNulls(written).replace(/[A-Z]/g, (one) => one.toLowerCase())]: true });
  return { written, name, id: html.getTagID(name) };
});

const RECENT_NAMES = 1024;
const recentNames = new Array<Name>(RECENT_NAMES).fill(nameOf(''));

/** A page uses a few names again and again. Their length and outer letters find them faster than a hash does. */
function nameAt(source: string, from: number, to: number): Name {
  const slot = (source.charCodeAt(from) * 37 + source.charCodeAt(to - 1) * 7 + (to - from) * 131) % RECENT_NAMES;
  const recent = recentNames[slot] as Name;
  const { written } = recent;
  let same = written.length === to - from;
  for (let at = from; same && at < to; at++) same = source.charCodeAt(at) === written.charCodeAt(at - from);
  return same ? recent : (recentNames[slot] = nameOf(source.slice(from, to)));
}

/** Shared by the tags that have none. The tree builder adds attributes only to `html` and `body`. */
const NO_ATTRIBUTES: Token.Attribute[] = [];

class Scanner {
  private at = 0;
  private lastStart = '';
  private templates = false;
  private wordByWord = false;
  private readonly nulls: boolean;

  constructor(
    private readonly source: string,
    private readonly builder: Builder,
  ) {
    this.nulls = source.includes('\0');
  }

  run(): void {
    const { source, builder } = this;
    while (this.at < source.length) {
      if (builder.tokenizer.state !== TokenizerMode.DATA) this.rawText();
      const open = this.nextMarkup();
      if (open > this.at) {
        const text = source.slice(this.at, open);
        this.text(text.includes('&') ? decodeHTML(text) : text);
      }
      this.at = open;
      if (open < source.length) this.markup(source.charCodeAt(open + 1));
    }
    builder.onEof({ type: EOF, location: null });
  }

  private find(text: string, from: number): number {
    const found = this.source.indexOf(text, from);
    return found < 0 ? this.source.length : found;
  }

  private cut(from: number, to: number): string {
    return this.nulls ? withoutNulls(this.source.slice(from, to)) : this.source.slice(from, to);
  }

  /** Any other `<` is text. */
  private nextMarkup(): number {
    const { source } = this;
    for (let open = this.find('<', this.at); open < source.length - 1; open = this.find('<', open + 1)) {
      const next = source.charCodeAt(open + 1);
      if (isLetter(next) || next === BANG || next === QUERY || (next === SLASH && open + 2 < source.length))
        return open;
    }
    return source.length;
  }

  /** The builder treats spaces before a text apart. Between frames, or columns, it keeps those inside one and no words. */
  private text(text: string): void {
    if (!this.wordByWord && !this.nulls) return this.characters(text);
    for (const [chars] of text.matchAll(/\0+|[\t\n\f\r ]+|[^\0\t\n\f\r ]+/g)) {
      if (chars[0] === '\0') this.builder.onNullCharacter({ type: NULL_CHARACTER, chars, location: null });
      else this.characters(chars);
    }
  }

  private characters(text: string): void {
    let spaces = 0;
    while (spaces < text.length && isSpace(text.charCodeAt(spaces))) spaces++;
    if (spaces > 0)
      this.builder.onWhitespaceCharacter({ type: WHITESPACE_CHARACTER, chars: text.slice(0, spaces), location: null });
    if (spaces < text.length) this.builder.onCharacter({ type: CHARACTER, chars: text.slice(spaces), location: null });
  }

  /** The content of a script, style sheet, title or the like. */
  private rawText(): void {
    const { tokenizer } = this.builder;
    const { state } = tokenizer;
    const end =
      state === TokenizerMode.PLAINTEXT
        ? this.source.length
        : state === TokenizerMode.SCRIPT_DATA
          ? this.endOfScript()
          : this.endTag();
    const text = this.cut(this.at, end);
    tokenizer.state = TokenizerMode.DATA;
    this.characters(state === TokenizerMode.RCDATA ? decodeHTML(text) : text);
    this.at = end;
  }

  private endTag(): number {
    const closing = new RegExp(`</${this.lastStart}[\\t\\n\\f />]`, 'gi');
    closing.lastIndex = this.at;
    return closing.exec(this.source)?.index ?? this.source.length;
  }

  /** Inside a comment, a script may write another with its end tag. */
  private endOfScript(): number {
    let depth = 0;
    SCRIPT_MARKS.lastIndex = this.at;
    for (let found; (found = SCRIPT_MARKS.exec(this.source));) {
      const [mark] = found;
      if (mark === '-->') depth = 0;
      else if (mark === '<!') depth ||= 1;
      else if (mark[1] !== '/') depth &&= 2;
      else if (depth === 2) depth = 1;
      else return found.index;
    }
    return this.source.length;
  }

  private markup(next: number): void {
    const { source, at } = this;
    if (isLetter(next)) return this.tag(START_TAG, at + 1);
    if (next === QUERY) return this.bogusComment(at + 1);
    if (next === SLASH) {
      const first = source.charCodeAt(at + 2);
      if (first === CLOSE) this.at += 3;
      else if (isLetter(first)) this.tag(END_TAG, at + 2);
      else this.bogusComment(at + 2);
    } else if (source.startsWith('--', at + 2)) this.comment(at + 4);
    else if (/^doctype/i.test(source.slice(at + 2, at + 9))) {
      this.at = this.find('>', at) + 1;
      const handler = { onDoctype: (token: Token.DoctypeToken) => this.builder.onDoctype(token), onEof: () => {} };
      new Tokenizer({}, handler as unknown as TokenHandler).write(source.slice(at, this.at), true);
    } else if (this.builder.tokenizer.inForeignNode && source.startsWith('[CDATA[', at + 2)) {
      this.at = this.find(']]>', at + 9) + 3;
      this.text(source.slice(at + 9, this.at - 3));
    } else this.bogusComment(at + 2);
  }

  private bogusComment(from: number): void {
    this.at = this.find('>', from) + 1;
    this.builder.onComment({ type: COMMENT, data: this.cut(from, this.at - 1), location: null });
  }

  private comment(from: number): void {
    const { source } = this;
    const [abrupt] = /^-?>/.exec(source.slice(from, from + 2)) ?? [];
    COMMENT_END.lastIndex = from;
    const end = abrupt ? from : (COMMENT_END.exec(source)?.index ?? source.length);
    const data = this.cut(from, end);
    this.at = abrupt ? from + abrupt.length : end < source.length ? COMMENT_END.lastIndex : end;
    this.builder.onComment({
      type: COMMENT,
      data: end < source.length ? data : data.replace(/--!$|--?$/, ''),
      location: null,
    });
  }

  private skipSpaces(at: number): number {
    const { source } = this;
    while (at < source.length && isSpace(source.charCodeAt(at))) at++;
    return at;
  }

  /** A tag that the text ends in is dropped. */
  private tag(type: Token.TagToken['type'], from: number): void {
    const { source } = this;
    let at = from + 1;
    while (at < source.length && !endsName(source.charCodeAt(at))) at++;
    const { name: tagName, id: tagID } = nameAt(source, from, at);
    let attrs = tagID === html.TAG_ID.HTML || tagID === html.TAG_ID.BODY ? [] : NO_ATTRIBUTES;
    let selfClosing = false;
    let many: Set<string> | undefined;
    for (this.at = at; this.at < source.length;) {
      const code = source.charCodeAt(this.at);
      if (code === CLOSE) break;
      selfClosing = code === SLASH;
      if (endsName(code)) this.at++;
      else {
        const attribute = this.attribute();
        if (attrs.length === FEW_ATTRIBUTES) many ??= new Set(attrs.map(({ name }) => name));
        if (attrs.length === 0) attrs = [attribute];
        else if (!(many?.has(attribute.name) ?? attrs.some(({ name }) => name === attribute.name)))
          attrs.push(attribute);
        many?.add(attribute.name);
      }
    }
    if (this.at++ >= source.length) return;
    const token = { type, tagName, tagID, selfClosing, ackSelfClosing: false, attrs, location: null };
    if (type === END_TAG) return this.builder.onEndTag(token);
    this.lastStart = tagName;
    this.wordByWord ||= tagID === html.TAG_ID.FRAMESET || (tagID === html.TAG_ID.COL && this.templates);
    this.templates ||= tagID === html.TAG_ID.TEMPLATE;
    this.builder.onStartTag(token);
  }

  private attribute(): Token.Attribute {
    const { source } = this;
    let at = this.at + 1;
    for (let code; at < source.length && !endsName((code = source.charCodeAt(at))) && code !== EQUALS;) at++;
    const { name } = nameAt(source, this.at, at);
    this.at = this.skipSpaces(at);
    if (source.charCodeAt(this.at) !== EQUALS) return { name, value: '' };
    let from = (at = this.skipSpaces(this.at + 1));
    const quote = source.charCodeAt(from);
    if (quote === DOUBLE_QUOTE || quote === QUOTE) {
      at = this.find(quote === QUOTE ? "'" : '"', ++from);
      this.at = at + 1;
    } else {
      for (let code; at < source.length && (code = source.charCodeAt(at)) !== CLOSE && !isSpace(code);) at++;
      this.at = at;
    }
    const value = this.cut(from, at);
    return { name, value: value.includes('&') ? decodeHTMLAttribute(value) : value };
  }
}

export function tokenize(source: string, builder: Builder): void {
  new Scanner(source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source, builder).run();
}
