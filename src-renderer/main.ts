import { mount } from 'svelte';
import App from './shell/App.svelte';
import './styles/theme.css';
import './styles/controls.css';
import './styles/layout.css';

mount(App, { target: document.body });
