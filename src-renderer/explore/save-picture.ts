import type { App } from '../state/app.svelte.ts';
import { saveFile } from '../state/save-file.ts';

/** Twice the chart's own size is sharp on a page and on a dense screen. */
const SCALE = 2;

async function pngOf(svg: string): Promise<string> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' })) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: SCALE * image.width,
    height: SCALE * image.height,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png').replace(/^.*?,/, '');
}

export function savePicture(
  app: App,
  { svg, title }: { svg: string; title: string },
  format: 'svg' | 'png',
): Promise<void> {
  return saveFile(app, `${title}.${format}`, async (output) => {
    const picture = format === 'svg' ? svg : await pngOf(svg);
    return { ...(await app.platform.call('savePicture', { output, picture })), what: 'the chart' };
  });
}
