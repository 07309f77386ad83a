/**
 * Every list of words that the reading of text knows. A word names a column or is one feature among many; none decides
 * alone whether a value is shown.
 */

const anyOf = (words: string): string => `(?:${words.split(',').join('|')})`;

/** What a link says that does something. */
export const ACTION = new RegExp(
  String.raw`^\W*${anyOf(
    "see,view,more,map,show,hide,edit,what's,learn,read,click,get,details,write,add,compare,change,help,why,check," +
      'find,directions,print,share,save,buy,report,watch,create,search,browse,shop,visit,sign,join,subscribe,be the,tell',
  )}\b`,
  'i',
);

/** The site speaks to its reader, and names no fact. */
export const APPEAL = new RegExp(
  `^${anyOf('buy,purchase,order,subscribe,sign,join,get,try,want,need,have,tell,help,write,add,enter,choose,select,email,send,follow,like')} ` +
    String.raw`${anyOf('an?,the,it,this,your,our,us,up,in,to,one,other,now')}\b`,
  'i',
);

/** Headings over what the site would like its reader to look at next. */
export const SUGGESTING = new RegExp(
  String.raw`\b${anyOf(
    'also (like|bought|viewed|enjoy|consider|available),see also,bought together,(customers|people|readers) who,' +
      'after viewing,related,similar,recommend(ed|ations),more (from|like|by|in|to),most (read|popular|viewed),popular,' +
      "trending,best ?sell\\w+,recently viewed,you (may|might),you'd like,other products,competitors,sponsored,nearby," +
      'up next,read next',
  )}\b`,
  'i',
);

/** What classes, ids and addresses call fields on any site, with the name for each. */
export const FIELD_WORDS = new Map(
  (
    'subtitle title name price cost address street city locality region state country postcode zip phone fax email ' +
    'website author publisher brand manufacturer model company employer location date year time duration rating score ' +
    'description summary synopsis category genre cuisine type status availability sku isbn salary team position ' +
    'format size weight colour color hours tags caption director artist comment review votes discount rank quote ' +
    'tel=phone telephone=phone adr=address addr=address url=website byline=author desc=description fn=name ' +
    'lead=summary lede=summary intro=summary blurb=summary abstract=summary excerpt=summary tag=tags ' +
    'org=company mfr=manufacturer mfg=manufacturer headline=title postal=postcode msrp=price reviewer=author'
  )
    .split(' ')
    .map((entry): [string, string] => [entry.split('=')[0] ?? '', entry.split('=').at(-1) ?? '']),
);

/** What icons stand for, by their names. */
export const ICON_WORDS = new Map(
  Object.entries({
    marker: 'location',
    pin: 'location',
    envelope: 'email',
    calendar: 'date',
    clock: 'time',
    globe: 'website',
  }),
);
/** A class does not give these names to values with no digit, nor those to values with no word. */
export const COUNTING_FIELD =
  /(price|cost|year|date|time|duration|rating|score|isbn|salary|weight|votes|discount|rank|postcode|zip|phone|fax)$/i;
export const WORDED_FIELD =
  /(name|title|author|publisher|brand|company|location|city|country|description|summary|artist|genre)$/i;
/** `productname` is a name, though `surname` is not. */
export const FIELD_PREFIX = /^(product|item|prod|job|book|movie|page|post|user)(?=.)/;
export const FIELD_QUALIFIER = /^(old|new|list|sale|retail|regular|unit|total|start|end|first|last|postal)$/;

/** Words of layout and of markup, which say nothing of a value. */
export const IDLE_WORDS = new Set(
  (
    'div span text value field item items main content contents container wrapper wrap inner outer section block ' +
    'column col row cell left right center centre top bottom middle first last odd even bold small large big medium ' +
    'normal standard default style font link links list info data body page header head heading label clear clearfix ' +
    'float panel module widget box area holder place detail details product primary secondary active selected grey ' +
    'gray yellow orange purple pink brown regular italic underline black white blue green red dark light grid flex card entry result table inline align hidden muted numeric ' +
    'wide narrow full half padding margin border button title name line spacer copy frame layout hero meta justify ' +
    'between nowrap truncate ellipsis uppercase semibold relative absolute rounded shadow fluid pull spacing base color ' +
    'size weight fleft visible mobile desktop element component typography listitem presentation group'
  ).split(' '),
);

/** Endings of the classes that join a word of layout to another. */
export const IDLE_ENDING = /(text|txt|box|cell|font|cont|info|wrap|link|head|left|right)$/;

/** A label or a class that says what a page is about. */
export const NAMING = /name|title/i;

/** The start of a sentence, and no name. */
export const OPEN_ENDED = / (an?|the|this|your|our)$/i;

/** Properties in a page's scripts that serve its programs. */
export const TECHNICAL_NAME =
  /\b(tokens?|nonce|csrf|hash|[ug]uid|cursor|session|tracking|analytics|trace|(build|correlation) id|request|headers|timestamp|typename|query|params|slug|etag|signature|seo|breadcrumbs?|experiments?|(feature )?flags|translations?|fetch\w*|(image|thumbnail|photo|picture)s?|srcset|related|recommend\w+|similar)\b/i;
/** Properties in a page's head that say how a link to the page is drawn. */
export const FOR_LINK_PREVIEWS = /^(Title|Name|Description|Url|Site name|Type|Locale|Image|Video|Audio)/;
