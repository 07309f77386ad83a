import { untrack } from 'svelte';
import { messageOf } from '../platform/platform.ts';

/**
 * An answer that follows its question. One request is out at a time, and of those asked meanwhile only the last is
 * sent, so holding down an arrow key builds up no work. Make it while a component starts.
 */
export class Query<Question, Answer> {
  /** The latest answer, which stays while the next is on its way, and the question that it answers. */
  value = $state.raw<Answer>();
  answered = $state.raw<Question>();
  error = $state('');
  busy = $state(false);
  private next: Question | undefined;
  private sending = false;

  /** With no question there is no answer. */
  constructor(
    question: () => Question | undefined,
    private readonly ask: (question: Question) => Promise<Answer>,
  ) {
    const asJson = $derived(JSON.stringify(question()) as string | undefined);
    $effect(() => {
      this.next = asJson === undefined ? undefined : (JSON.parse(asJson) as Question);
      untrack(() => void this.send());
      return () => (this.next = undefined);
    });
  }

  private async send(): Promise<void> {
    if (this.sending) return;
    const asked = this.next;
    this.busy = this.sending = asked !== undefined;
    const outcome =
      asked === undefined
        ? {}
        : await this.ask(asked).then(
            (value) => ({ value }),
            (error: unknown) => ({ error: messageOf(error) }),
          );
    const { value, error = '' }: { value?: Answer; error?: string } = outcome;
    const current = asked === this.next;
    if (current || error === '') [this.value, this.answered, this.error] = [value, asked, error];
    this.busy = this.sending = false;
    if (!current) await this.send();
  }
}
