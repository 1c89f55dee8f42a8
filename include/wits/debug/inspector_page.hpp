// The inspector page, as the text that goes before and after a trace.
// Generated from inspector/ by `npm run bundle` in tests/inspector. Do not edit.
#pragma once

#include <string_view>

// clang-format off
namespace wits::detail {

inline constexpr std::string_view page_before_trace[] = {
R"wits(<!doctype html>
<!-- Generated from inspector/ by `npm run bundle` in tests/inspector. Do not edit. -->
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta
http-equiv="Content-Security-Policy"
content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
/>
<title>wits inspector</title>
<style>
:root{color-scheme:dark;--back: #0b0f14;--pane: #111720;--raised: #1c2531;--line: #263140;--faint: #8f9db0;--text: #e6edf3;--accent: #8cc4ff}*{box-sizing:border-box;margin:0}[hidden],body:not(.loaded) :is(main,footer,#find),body:not(.empty) #welcome,body[class] #loading{display:none!important}body{display:flex;flex-direction:column;height:100vh;background:var(--pane);color:var(--text);font:13px/1.5
system-ui,sans-serif;font-variant-numeric:tabular-nums;accent-color:var(--accent)}h1{font-size:16px;white-space:nowrap}h1 span{font-weight:400}h2{font-size:19px;line-height:1.3}h3{margin:16px 0 5px;color:var(--faint);font-size:11px;letter-spacing:.08em;text-transform:uppercase}button,select,#find{padding:3px 10px;border:1px solid var(--line);border-radius:6px;background:var(--raised);color:inherit;
font:inherit}button:enabled{cursor:pointer}button:enabled:hover{border-color:var(--faint)}button:disabled{opacity:.35}kbd{padding:1px 6px;border-radius:4px;background:var(--raised);font:inherit}table{border-collapse:collapse}td{padding:2px 10px 2px 0;vertical-align:baseline}td:not(:last-child){white-space:nowrap}td:last-child{padding-right:0}.faint,.facts{color:var(--faint)}.won{color:#7ee787;font-weight:700}
.link{padding:0;border:0;background:none;color:var(--accent);text-align:left;user-select:text}.link:hover{text-decoration:underline}.chip{padding:1px 7px;border-radius:9px;background:color-mix(in srgb,var(--colour) 17%,transparent);color:var(--colour);font-weight:600;font-size:12px}.frame{position:relative;min-width:0}.frame>canvas{position:absolute;width:100%;height:100%;touch-action:none}.float{
position:absolute;padding:5px 10px;border:1px solid var(--line);border-radius:8px;background:#111720e8}header{display:flex;align-items:center;gap:14px;padding:8px 14px;border-bottom:1px solid var(--line)}#title,#summary,#timeline-name{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}#summary,#timeline-name{flex:1}#notice{padding:8px 14px;background:#4a2a12;color:#ffd9a8}#loading,#welcome{
margin:auto}#welcome{display:grid;gap:14px;justify-items:center;padding:64px;border:2px dashed var(--line);border-radius:16px}main{display:flex;flex:1;min-height:0}#tree-pane{display:flex;flex-direction:column;width:min(290px,24vw);border-right:1px solid var(--line)}#tree-pane h3{margin-left:12px}#tree-pane .frame,#map-pane{flex:1}#tree{cursor:pointer}#map{cursor:crosshair}#map-pane{overflow:hidden}
#tools,#groups{display:flex;flex-wrap:wrap;align-items:center;left:10px;max-width:calc(100% - 20px)}#tools{top:10px;gap:5px;padding-left:5px}#tools label{display:flex;align-items:center;gap:5px;margin-left:6px}#groups{bottom:10px;gap:2px 12px;max-width:calc(100% - 160px);pointer-events:none}#groups canvas{width:16px;height:16px;margin-right:4px;vertical-align:-3px}#tip{pointer-events:none;white-space:nowrap}
aside{width:min(430px,40vw);padding:14px 16px;overflow:auto;overflow-wrap:anywhere;border-left:1px solid var(--line);contain:strict}#help p{margin-top:10px}#why{margin-top:12px;padding:10px 12px;border-radius:8px;background:var(--raised)}#why h3{margin-top:0}#why p{margin-top:3px}#why .answer{margin-top:8px;padding-top:8px;border-top:1px dashed var(--faint)}#perception td{padding-right:8px;font-size:12px}
footer{display:grid;grid-template:auto 72px 22px / 176px minmax(0,1fr);gap:7px 12px;padding:8px 14px 10px;border-top:1px solid var(--line)}footer .frame{background:var(--back)}footer canvas{border-radius:4px;cursor:ew-resize}#transport,#picked,#actions{display:flex;align-items:center;gap:4px}#transport select{padding-inline:4px}#play{width:44px;background:var(--accent);color:var(--back)}#play:before{
display:inline-block;width:10px;height:11px;background:currentcolor;clip-path:polygon(0 0,100% 50%,0 100%);content:"";vertical-align:-1px}#play[aria-pressed=true]:before{clip-path:path("M0 0h3.5v11H0zM6.5 0H10v11H6.5z")}#actions{flex-wrap:wrap;max-height:56px;overflow:auto}#actions button{padding:1px 2px;border-color:transparent;background:none}.count{display:inline-block;min-width:4ch;margin-left:5px;
text-align:left}#now{display:grid;align-content:center}#tick{font-size:20px;line-height:1.2}#picked button{padding:0 8px}#scrub{position:absolute;width:100%;opacity:0;pointer-events:none}.frame:has(#scrub:focus-visible){outline:2px solid var(--accent)}
</style>
</head>
<body>
<header>
<h1>wits <span class="faint">inspector</span></h1>
<b id="title"></b>
<span id="summary" class="faint"></span>
<input id="find" type="search" placeholder="Find an id or a node" aria-label="Find" />
<button id="open">Open&#8230;</button>
<input id="file" type="file" hidden />
</header>
<p id="notice" role="alert" hidden></p>
<p id="loading" class="faint">
Reading the trace&#8230; If this stays, the page is damaged or scripts are off.
</p>
<div id="welcome">
<h2>Ask any creature why</h2>
<p class="faint">Drop a trace here, or a page that holds one. It stays on this computer.</p>
<button id="choose">Choose a trace&#8230;</button>
</div>
<main>
<nav id="tree-pane">
<h3>Command tree</h3>
<div class="frame"><canvas id="tree" aria-label="The command tree"></canvas></div>
</nav>
<div id="map-pane" class="frame">
<canvas id="map" aria-label="The world from above"></canvas>
<div id="tools" class="float">
<button id="zoom-in" aria-label="Zoom in">+</button>
<button id="zoom-out" aria-label="Zoom out">&#8722;</button>
<button id="fit">Fit</button>
<label><input id="follow" type="checkbox" /> Follow</label>
<label><input id="by-kind" type="checkbox" /> Colour by kind</label>
<label><input id="flip" type="checkbox" /> y up</label>
</div>
<div id="groups" class="float"></div>
<div id="tip" class="float" hidden></div>
</div>
<aside>
<div id="details"></div>
<div id="help">
<h2>Ask any creature why</h2>
<p>Click a creature to see what it chose, what lost, and what it noticed.</p>
<p>
Then point at any other body to learn why it was seen or missed. Shift-click keeps the
answer as time moves.
</p>
<p>Click an action's name under the map to go to the next creature that starts it.</p>
<h3>Keys</h3>
<table>
<tr>
<td><kbd>Space</kbd></td>
<td>Play or pause</td>
</tr>
<tr>
<td><kbd>&#8592;</kbd> <kbd>&#8594;</kbd></td>
<td>One tick; ten with Shift</td>
</tr>
<tr>
<td><kbd>[</kbd> <kbd>]</kbd></td>
<td>The creature's previous or next action</td>
</tr>
<tr>
<td><kbd>Esc</kbd></td>
<td>Pick nothing</td>
</tr>
<tr>
<td>Drag, wheel</td>
<td>Pan and zoom</td>
</tr>
</table>
</div>
</aside>
</main>
<footer>
<div id="transport">
<button id="back" aria-label="Back one tick">&#8249;</button>
<button id="play" aria-label="Play"></button>
<button id="forward" aria-label="Forward one tick">&#8250;</button>
<select id="speed" aria-label="Speed">
<option value="0.1">0.1&#215;</option>
<option value="0.3">0.3&#215;</option>
<option value="1" selected>1&#215;</option>
<option value="3">3&#215;</option>
<option value="10">10&#215;</option>
</select>
</div>
<div id="actions"></div>
<div id="now"><b id="tick"></b><span id="clock" class="faint"></span></div>
<div class="frame">
<canvas id="chart" aria-label="Creatures by action, over time"></canvas>
<input id="scrub" type="range" min="0" value="0" aria-label="Tick" />
</div>
<div id="picked">
<span id="timeline-name"></span>
<button id="earlier" aria-label="Its previous action">&#8249;</button>
<button id="later" aria-label="Its next action">&#8250;</button>
</div>
<div class="frame"><canvas id="timeline" aria-label="The creature's actions"></canvas></div>
</footer>
<script>
"use strict";(()=>{function y(a,t,...e){let s=document.createElement(a);return t&&(s.className=t),s.append(...e),s}function m(a,t){let e=document.getElementById(a);if(!(e instanceof(t??HTMLElement)))throw new Error(`The page has no #${a}.`);return e}function _(a,t){return Object.assign(y("button","link",a),{onclick:t})}function T(a,t){let e=y("span","chip",a);return e.style.setProperty("--colour",t),e}function R(a,t){
return`${a.toLocaleString("en")} ${t}${a===1?"":"s"}`}var g={ground:"#16212a",outside:"#0b0f14",wall:"#3a4959",line:"#3b4a5a",faint:"#8493a5",text:"#e6edf3",sight:"#ffe9a8",hearing:"#7fd1ff",order:"#ffc857",report:"#5eead4"},ut="12px system-ui, sans-serif",Pt=new Map([["seen","#7ee787"],["heard",g.hearing],["cone","#c9a7ff"],["blocked","#ff8f80"],["vetoed","#ffb454"]]),E=a=>Pt.get(a)??g.faint,N=a=>a==="order"?g.order:g.report,Ft=[["#5aa9ff",/flock|follow|boids|formation|blue/i],
["#ffa23e",/chase|hunt|attack|wolf/i],["#63d68b",/food|forage|graze|grass|green/i],["#c792ff",/wander|walk/i],["#ffe066",/search|player/i],["#4fd8d8"],["#ff8ad1",/play$/i],["#ff5d6c",/flee|retreat|red\b/i],["#c4e05b"],["#d9b38c"],["#8c93ff"],["#dde5ee",/wait|rest|sheep/i]];function it(a){let t=new Map,e=[];for(let[n,o]of Ft){let i=a.find(r=>!t.has(r)&&o?.test(r));i===void 0?e.push(n):t.set(i,n)}let s=[
...e,...t.values()];return a.filter(n=>!t.has(n)).forEach((n,o)=>t.set(n,s[o%s.length])),t}var zt=4,C=class{width=1;height=1;pointer;#t;constructor(t,e,s){this.#t=t;let n;t.onpointerdown=o=>{o.button===0&&(n={x:o.offsetX,y:o.offsetY,dragged:!1},t.setPointerCapture(o.pointerId))},t.onpointermove=({offsetX:o,offsetY:i})=>{n&&(n.dragged||Math.hypot(o-n.x,i-n.y)>zt)&&(s.drag?.(o-n.x,i-n.y,o),n={x:o,y:i,dragged:!0}),this.pointer=n?.dragged?void 0:{x:o,y:i},e()},t.onpointerup=o=>{n&&!n.dragged&&
s.click?.(n.x,n.y,o.shiftKey),n=void 0},t.onpointerleave=t.onpointercancel=()=>{n=this.pointer=void 0,e()},t.onwheel=o=>{if(!s.zoom)return;o.preventDefault();let i=o.deltaY*(o.deltaMode===o.DOM_DELTA_PIXEL?1:30);s.zoom(Math.exp(-i/400),o.offsetX,o.offsetY),e()}}measure(){this.width=Math.max(1,this.#t.clientWidth),this.height=Math.max(1,this.#t.clientHeight)}begin(){this.measure();let t=this.#t,[e,
s]=[this.width,this.height].map(o=>Math.round(o*devicePixelRatio));(t.width!==e||t.height!==s)&&Object.assign(t,{width:e,height:s});let n=t.getContext("2d");return n.reset(),n.scale(devicePixelRatio,devicePixelRatio),n.font=ut,n.textBaseline="middle",n.lineJoin="round",n}};function L(a,t,e,s,n){a.strokeStyle="#0b0f14",a.lineWidth=3,a.strokeText(t,e,s),a.fillStyle=n,a.fillText(t,e,s)}function v(a,{
x:t,y:e},s){a.beginPath(),a.arc(t,e,s,0,2*Math.PI)}function x(a,t,e,s=[]){a.strokeStyle=t,a.lineWidth=e,a.setLineDash(s),a.stroke(),a.setLineDash([])}function $(a,t){a.beginPath();for(let{x:e,y:s}of t)a.lineTo(e,s)}var G=class{#t;#e;#n;#s;#i=new OffscreenCanvas(1,1);constructor(t,e){this.#t=t;let s=i=>t.pauseAt(Math.floor(i/this.#e.width*(t.lastFrame+1))),n={click:s,drag:(i,r,c)=>s(c)};this.#e=new C(m("chart",HTMLCanvasElement),e,n),this.#n=new C(m("timeline",HTMLCanvasElement),e,n),this.#s=t.actions.map(()=>y("span","count"));let o=t.actions.map(({action:i},r)=>Object.assign(y("button","",T(i,t.colourOf(i)),
this.#s[r]),{title:"Go to the next creature that starts this action",onclick:()=>t.findAction(i)}));m("actions").replaceChildren(...o)}draw(){let{actions:t,frame:e}=this.#t;t.forEach(({count:i},r)=>this.#s[r].textContent=String(i[e]));let s=this.#e.begin(),{width:n,height:o}=s.canvas;(this.#i.width!==n||this.#i.height!==o)&&this.#o(n,o),s.drawImage(this.#i,0,0,this.#e.width,this.#e.height),this.#c(
s,this.#e),this.#a()}#o(t,e){let s=this.#t,n=s.lastFrame+1;this.#i=new OffscreenCanvas(t,e);let o=this.#i.getContext("2d"),i=new Float64Array(t),r=s.actions.map(({action:h,count:f})=>{for(let l=0;l<t;++l){let d=Math.floor(l*n/t),u=Math.max(d+1,Math.floor((l+1)*n/t));i[l]+=f.subarray(d,u).reduce((p,k)=>p+k)/(u-d)}return{action:h,tops:i.slice()}}),c=e/Math.max(1,...i);for(let h of r.reverse())o.beginPath(),
o.moveTo(0,e),h.tops.forEach((f,l)=>o.lineTo(l,e-f*c)),o.lineTo(t,e-h.tops[t-1]*c),o.lineTo(t,e),o.fillStyle=s.colourOf(h.action),o.fill();o.globalCompositeOperation="source-atop",o.fillStyle=`${g.outside}48`,o.fillRect(0,0,t,e)}#a(){let t=this.#t,{body:e,frame:s}=t,n=this.#n.begin(),{width:o,height:i}=this.#n,r=o/(t.lastFrame+1);m("timeline-name").textContent=e?.mind?e.name(s):"Nobody picked",e?.
mind?.runs.values.forEach((c,h,f)=>{let l=c.from*r,d=Math.min(o,(c.to+1)*r,(f[h+1]?.from??1/0)*r);n.fillStyle=t.colourOf(c.action),n.fillRect(l,0,Math.max(1,d-l-1),i),!(d-l<30||n.measureText(c.action).width+10>d-l)&&(n.fillStyle=g.outside,n.fillText(c.action,l+5,i/2+1))}),this.#c(n,this.#n)}#c(t,{width:e,height:s}){let n=(this.#t.time+.5)*e/(this.#t.lastFrame+1);t.fillStyle=g.outside,t.fillRect(n-
2,0,4,s),t.fillStyle="#ffffff",t.fillRect(n-1,0,2,s)}};var O=a=>`${a.toFixed(1)} m`,J=(a,t)=>`${Number((t*a.tickSeconds).toFixed(2))} s`,W=a=>a==="seen"||a==="heard",Ht=new Map([["instinct","by instinct"],["order","under orders"],["own choice","by its own choice"],["idle","for want of anything better"]]),Rt=new Map([["done","was done"],["preempted","was pre-empted"],["dormant","ended as it went dormant"],["died","ended as it died"],["removed","ended a\
s it was removed"]]);function rt({outcome:a,detail:t}){return a==="unset"?`${t} is unset`:a==="outranked"&&t?`outranked by ${t}`:a}function at(a,t,e,s){let n=t.mind?.keys.get(e)?.at(s);if(typeof n!="object")return[n??"unset"];let{target:o,memory:i}=n;if(!i)return o?[o,`, ${O(t.distance(o,s))} away`]:[];let r=t.pose(s),c=O(Math.hypot(i.x-r.x,i.y-r.y)),h=a.ticks[s]-i.tick,f=h>0?`last noticed ${J(a,h)}\
 ago at`:"at";return[o??"something",`, ${f} a spot ${c} away`]}function B(a,t,e,s,n){let o=t.mind?.lastThink(s),i=t.mind?.senses.at(s);if(o===void 0||!i)return["unknown","no think is recorded yet"];if(e===t)return["itself","a creature never perceives itself"];let r=e.look.at(o);if(!r)return["absent",`not in the trace at the last think, tick ${a.ticks[o]}`];let c=t.distance(e,o),[h,f]=[t.pose(o),e.
pose(o)],l=Math.atan2(f.y-h.y,f.x-h.x)-h.facing,d=Math.round(Math.acos(Math.cos(l))*180/Math.PI);switch(n??=t.mind?.perception(o).get(e),n){case void 0:return r.kinds&i.interests?c>i.sight?["range",`beyond its ${O(i.sight)} of sight`]:["unknown","in range, but the trace kept only nearer bodies"]:["ignored","not a kind that it cares about"];case"seen":return[n,"in plain sight"];case"heard":return[n,
"unseen, but in earshot"];case"cone":return[n,`${d}\xB0 off; it sees \xB1${i.fov/2}\xB0`];case"blocked":return[n,"the line of sight is blocked"];case"vetoed":return[n,"its own veto ruled it out"];case"quota":return[n,"nearer ones filled the quota"];default:return[n,""]}}function mt(a,t,e){let{mind:s}=t,n=t.look.at(e);if(!n)return[["It is not in the trace at this tick."]];if(!s)return[["It has no m\
ind in this trace. Pick a creature, then point at this."]];let o=[],i=s.lastThink(e),r=s.candidates.at(e)??[],c=s.running(e),h=l=>Rt.get(l)??(l||"ended");if(c){let l=r.find(k=>k.outcome==="won"&&k.action===c.action),d=l?` ${Ht.get(l.source)??`as ${l.source}`}`:"",u=`${c.entered?"since":"since before"} tick ${a.ticks[c.from]}`;o.push(["It runs ",c,`${d}, ${u}.`]);for(let k of l?.detail?l.detail.split(
", "):[])o.push([`${k} is `,...at(a,t,k,i??e),"."]);let p=s.runs.values[s.runs.values.indexOf(c)-1];c.to===e?o.push([`The action ${h(c.reason)} on this tick.`]):p&&o.push(["Before that, ",p,` ${h(p.reason)}.`])}else{let l=s.runs.at(e);o.push(n.state?[`It is ${n.state}.`]:["It runs no action."]),l&&o.push([l,` ${h(l.reason)} at tick ${a.ticks[l.to]}.`])}if(i===void 0)return[...o,["No think is recor\
ded yet."]];for(let l of r.filter(d=>d.outcome!=="won"))o.push(["Not ",l,`: ${rt(l)}.`]);let f=a.ticks[e]-a.ticks[i];return f>0&&o.push([`It last thought ${J(a,f)} ago.`]),o}var V=class{#t;#e=m("scrub",HTMLInputElement);#n=m("speed",HTMLSelectElement);#s;constructor(t){this.#t=t,this.#e.max=String(t.lastFrame),this.#e.oninput=()=>t.pauseAt(this.#e.valueAsNumber),m("play").onclick=()=>t.togglePlay(),m("back").onclick=)wits",
R"wits(()=>t.pauseAt(t.frame-1),m("forward").onclick=()=>t.pauseAt(t.frame+1),m("earlier").onclick=()=>t.skip(-1),m("later").onclick=()=>t.skip(1);let e=m("find",
HTMLInputElement);e.oninput=()=>e.setCustomValidity(""),e.onkeydown=s=>{s.key!=="Enter"||this.#o(e.value.trim(),s.shiftKey)||(e.setCustomValidity("No body has this id, and no node this name."),e.reportValidity())},document.onkeydown=s=>this.#a(s),window.onhashchange=()=>this.#i(),this.#i()}#i(){let t=new URLSearchParams(location.hash.slice(1)),e=this.#t.trace.ticks.indexOf(Number(t.get("tick")??NaN));
e>=0&&this.#t.pauseAt(e),this.#o(t.get("id")??"",!1)}#o(t,e){let s=this.#t,{trace:n,frame:o}=s;if(!t)return!1;let i=[...n.nodes.keys()].find(c=>n.node(c,o)?.name===t),r=i===void 0?n.bodies.get(t.split(" ").at(-1)??""):n.node(i,o)?.body;return!r&&i===void 0?!1:(e&&s.body?.mind?s.ask(r):s.select(r,i),!0)}#a(t){let e=this.#t,{target:s,key:n}=t,o=s===m("find")||s===this.#n,i=s instanceof Element&&s.matches(
":is(button, [type=checkbox]):focus-visible");if(o||n===" "&&i||t.ctrlKey||t.metaKey||t.altKey)return;let r=t.shiftKey?10:1;if(n===" ")e.togglePlay();else if(n==="ArrowLeft")e.pauseAt(e.frame-r);else if(n==="ArrowRight")e.pauseAt(e.frame+r);else if(n==="Home")e.pauseAt(0);else if(n==="End")e.pauseAt(e.lastFrame);else if(n==="[")e.skip(-1);else if(n==="]")e.skip(1);else if(n==="Escape")e.select(void 0);else
return;t.preventDefault()}advance(t){let e=this.#t,n=Math.min(.25,(t-(this.#s??t))/1e3)*Number(this.#n.value)/e.trace.tickSeconds;e.playing&&e.seek(e.time+n),this.#s=e.playing?t:void 0}draw(){let{trace:t,frame:e,playing:s,body:n}=this.#t,o=t.ticks[e];this.#e.valueAsNumber=e,m("tick").textContent=`tick ${o}`,m("clock").textContent=J(t,o),m("play").ariaPressed=String(s);for(let i of["earlier","later"])
m(i,HTMLButtonElement).disabled=!n?.mind}};var X=class{centre={x:0,y:0};scale=10;down=1;#t;constructor(t){this.#t=t}project({x:t,y:e}){return{x:(t-this.centre.x)*this.scale+this.#t.width/2,y:(e-this.centre.y)*this.scale*this.down+this.#t.height/2}}shows({x:t,y:e},s){let{width:n,height:o}=this.#t;return t>-s&&e>-s&&t<n+s&&e<o+s}pan(t,e){let{centre:s,scale:n,down:o}=this;this.centre={x:s.x-t/n,y:s.y-e*o/n}}zoom(t,e=this.#t.width/2,s=this.#t.
height/2){let[n,o]=[e-this.#t.width/2,s-this.#t.height/2];this.pan(-n,-o),this.scale=Math.max(.001,Math.min(400,this.scale*t)),this.pan(n,o)}fit(t){if(t.length===0)return;let[e,s]=["x","y"].map(n=>{let o=Float64Array.from(t,c=>c[n]).sort(),[i,r]=[o[0],o[o.length-1]];return{middle:(i+r)/2,size:Math.max(r-i,20)}});this.centre={x:e.middle,y:s.middle},this.scale=.92*Math.min(this.#t.width/e.size,this.#t.
height/s.size)}};var pt=[[1.35,0,.3,.8,-.55,.8,-.95,.35,-.95,-.35,-.55,-.8,.3,-.8],[1.9,0,-1.3,1.3,-.6,0,-1.3,-1.3],[1.7,0,0,1.1,-1.3,0,0,-1.1],[1.5,0,.5,1.1,-1.2,1.1,-.4,0,-1.2,-1.1,.5,-1.1],[1.5,0,-1,1.2,-1,-1.2]],Bt=[.45,.45,-.45,.45,-.45,-.45,.45,-.45],Dt=[1.5,0,.5,.5,0,1.5,-.5,.5,-1.5,0,-.5,-.5,0,-1.5,.5,-.5],ct=({creature:a,size:t})=>!a&&t<=4;function ht(a){return a.creature?pt[a.rank%pt.length]:ct(a)?Dt:Bt}
function lt(a,t,{x:e,y:s},n,o){let[i,r]=[Math.cos(o)*n,Math.sin(o)*n];a.beginPath();for(let c=0;c<t.length;c+=2)a.lineTo(e+t[c]*i-t[c+1]*r,s+t[c]*r+t[c+1]*i);a.fill()}var Kt=6,gt=8,qt=1500,D=({camera:a,session:t},e)=>a.project(e.pose(t.time));function yt(a,t){let{pen:e,camera:s,session:n,grid:o}=a,i=t.pose(n.time),r=s.project(i),c=t.mind?.senses.at(n.frame);if(c){let f=Math.min(c.fov,360)*Math.PI/180,l=p=>{let k=Array.from({length:241},(A,M)=>{let H=i.facing+f*(M/240-.5),U=p(H),[Et,Lt]=[Math.cos(H)*U,Math.sin(H)*U];return s.project({x:i.x+Et,y:i.y+Lt})});$(e,c.
fov<360?[r,...k,r]:k)};l(p=>o?.reach(i,p,c.sight)??c.sight);let d=c.sight*s.scale,u=e.createRadialGradient(r.x,r.y,0,r.x,r.y,d);u.addColorStop(0,`${g.sight}38`),u.addColorStop(1,`${g.sight}14`),e.fillStyle=u,e.fill(),l(()=>c.sight),x(e,`${g.sight}70`,1),v(e,r,c.hearing*s.scale),x(e,`${g.hearing}90`,1,[3,4])}let h=Math.min(300,Math.round(Kt/n.trace.tickSeconds));for(let f=0,l=r;f<h;++f){let d=n.frame-
f;if(!t.look.at(d))break;let u=s.project(t.pose(d));$(e,[u,l]),e.globalAlpha=.8*(1-f/h),x(e,n.colourOf(t.mind?.running(d)?.action),2),l=u}e.globalAlpha=1}function wt(a,t){let{pen:e,camera:s,session:n,size:o}=a,{frame:i,subject:r}=n,c=D(a,t),h=o*1.5+3,{mind:f}=t,l=f?.goal.at(i);if(l){let u=s.project(l),p=n.colourOf(f?.running(i)?.action);$(e,[c,u]),x(e,p,1.5,[6,4]),e.beginPath();for(let k of[-4,4])
e.moveTo(u.x-4,u.y-k),e.lineTo(u.x+4,u.y+k);x(e,p,2)}for(let[u,p]of f?.perception(i)??[])!u.look.at(i)||p==="quota"||(v(e,D(a,u),u.mind?h:h*.6),x(e,E(p),1.25));let d=[];for(let[u,p]of f?.keys??[]){let k=p.at(i);if(typeof k!="object")continue;let A=s.project(k.memory??(k.target??t).pose(n.time));$(e,[c,A]),x(e,`${g.text}70`,1,k.memory?[2,3]:[]),k.memory&&(v(e,A,h),x(e,g.text,1,[2,3]));let M={x:A.x+
h+4,y:A.y};for(;d.some(({x:H,y:U})=>Math.abs(H-M.x)<60&&Math.abs(U-M.y)<13);)M.y+=7;d.push(M),L(e,k.memory?`${u}?`:u,M.x,M.y,g.text)}r?.look.at(i)&&(v(e,D(a,r),h+4),x(e,g.sight,2,[4,3])),v(e,c,h+1),x(e,"#ffffff",2)}function kt({pen:a,camera:t,session:e}){for(let s=e.frame-gt+1;s<=e.frame;++s){a.globalAlpha=1-(e.time-s)/gt;for(let n of e.trace.noises.get(s)??[])for(let o of[.04,1])v(a,t.project(n),
n.radius*t.scale*o),x(a,g.hearing,1.5)}a.globalAlpha=1}function xt(a){let{pen:t,session:e}=a,{trace:s,frame:n,node:o}=e,i=(c,h)=>{if(s.nodes.size>qt&&c!==o&&h!==o)return;let[f,l]=[s.node(c,n)?.body,s.node(h,n)?.body];return f&&l&&[D(a,f),D(a,l)]};for(let[c,h]of s.nodes){let f=h.at(n)?.parent??-1,l=i(c,f);l&&($(t,l),x(t,g.order+(c===o||f===o?"a0":"30"),1))}let r=e.playing?e.time-n:.5;for(let{from:c,
to:h,type:f}of s.messages.get(n)??[]){let[l,d]=i(c,h)??[];l&&(v(t,{x:l.x+(d.x-l.x)*r,y:l.y+(d.y-l.y)*r},3),t.fillStyle=N(f),t.fill())}}function Ut(a){let t=[1,3,5].map(e=>parseInt(a.slice(e,e+2),16));return new Uint32Array(Uint8Array.of(...t,255).buffer)[0]}var Y=class{#t;#e;constructor(t){let{width:e,height:s,runs:n}=this.walls=t,o=this.#t=new Uint8Array(e*s);n.reduce((f,l,d)=>(o.fill(d%2,f,f+l),f+l),0);let i=new ImageData(e,s),r=new Uint32Array(i.data.buffer),[c,h]=[g.ground,g.wall].map(Ut);for(let f=0;f<s;++f)for(let l=0;l<e;++l)
if(!o[f*e+l])for(let d=Math.max(f-1,0);d<=Math.min(f+1,s-1);++d)for(let u=Math.max(l-1,0);u<=Math.min(l+1,e-1);++u)r[d*e+u]=o[d*e+u]?h:c;this.#e=new OffscreenCanvas(e,s),this.#e.getContext("2d")?.putImageData(i,0,0)}get corners(){let{x:t,y:e,cell:s,width:n,height:o}=this.walls;return[{x:t,y:e},{x:t+n*s,y:e+o*s}]}draw(t,e){let{x:s,y:n}=e.project(this.walls),o=this.walls.cell*e.scale;t.save(),t.translate(
s,n),t.scale(o,o*e.down),t.imageSmoothingEnabled=o<2,t.drawImage(this.#e,0,0),t.restore()}reach(t,e,s){let{x:n,y:o,cell:i,width:r,height:c}=this.walls,h=Math.max(i/12,s/400),[f,l]=[Math.cos(e),Math.sin(e)];for(let d=h;d<s;d+=h){let u=Math.floor((t.x+f*d-n)/i),p=Math.floor((t.y+l*d-o)/i);if(u>=0&&u<r&&p>=0&&p<c&&this.#t[p*r+u])return d}return s}};function bt(a,t,{width:e,height:s}){let n=10**Math.floor(
Math.log10(120/t)),o=n*([5,2].find(h=>h*n*t<=120)??1),[i,r,c]=[e-16-o*t,e-16,s-14];$(a,[{x:i,y:c-5},{x:i,y:c},{x:r,y:c},{x:r,y:c-5}]),x(a,g.faint,1),a.fillStyle=g.faint,a.textAlign="center",a.fillText(`${Number(o.toPrecision(1))} m`,(i+r)/2,c-11),a.textAlign="left"}var Mt=14,Q=class{#t;#e;#n;#s;#i;#o=m("follow",HTMLInputElement);#a=m("by-kind",HTMLInputElement);#c=m("flip",HTMLInputElement);constructor(t,e){this.#t=t,this.#e=new C(m("map",HTMLCanvasElement),e,{drag:(n,o)=>{this.#o.checked=!1,this.#n.pan(n,o)},zoom:(n,o,i)=>this.#n.zoom(n,o,i),click:(n,o,i)=>{let r=this.#h(n,o);i&&t.body?.mind?t.ask(r):t.select(this.#i=r)}}),this.#n=new X(this.#e);let s=(n,o)=>m(
n).onclick=()=>(o(),e());s("fit",()=>this.#l()),s("zoom-in",()=>this.#n.zoom(1.5)),s("zoom-out",()=>this.#n.zoom(1/1.5)),s("by-kind",()=>this.#f()),this.#o.onchange=this.#c.onchange=e,this.#l(),this.#f()}#r(){let t=this.#t.trace.walls.at(this.#t.frame);t!==this.#s?.walls&&(this.#s=t&&new Y(t))}#l(){let{trace:t,frame:e,lastFrame:s}=this.#t;this.#o.checked=!1,this.#e.measure(),this.#r();let n=[e,0,s>>
1,s],o=[...t.bodies.values()].flatMap(i=>n.filter(r=>i.look.at(r)).map(r=>i.pose(r)));this.#n.fit(this.#s?.corners??o)}#f(){let t=[...this.#t.groups].slice(0,12).map(([e,s])=>{let n=Object.assign(y("canvas",""),{width:32,height:32}),o=n.getContext("2d");return o.fillStyle=s.creature&&!this.#a.checked?g.text:s.colour,lt(o,ht(s),{x:14,y:16},9,0),y("span","",n,e)});m("groups").replaceChildren(...t)}#h(t,e){
let{trace:s,frame:n,time:o}=this.#t,i,r=Math.max(Mt,this.#n.scale*.6);for(let c of s.bodies.values()){if(!c.look.at(n))continue;let h=this.#n.project(c.pose(o)),f=Math.hypot(h.x-t,h.y-e)+(c.mind?0:Mt/3);f<r&&([i,r]=[c,f])}return i}#d(){let{body:t,frame:e,time:s}=this.#t,n=this.#n;if(n.down=this.#c.checked?-1:1,!!t?.look.at(e)){if(t!==this.#i){let o=t.mind?.senses.values[0]?.sight||10,{width:i,height:r}=this.#e;
n.scale=Math.max(n.scale,Math.min(i,r)/o/3.6),this.#o.checked=!0}this.#i=t,this.#o.checked&&(n.centre=t.pose(s))}}draw(){let t=this.#t,e=this.#n,s=this.#e.begin();this.#d(),this.#r(),s.fillStyle=this.#s?g.outside:g.ground,s.fillRect(0,0,this.#e.width,this.#e.height),this.#s?.draw(s,e);let n=Math.max(2.4,Math.min(e.scale*.45,5+e.scale*.12)),o={pen:s,camera:e,session:t,grid:this.#s,size:n},i=t.body?.
look.at(t.frame)&&t.body;i&&yt(o,i),kt(o),xt(o),this.#u(s,n,!1),this.#u(s,n,!0),i&&wt(o,i),bt(s,e.scale,this.#e),this.#m()}#u(t,e,s){let n=this.#t,{frame:o,time:i}=n,r=this.#a.checked||!s;for(let c of n.trace.bodies.values()){let h=!!c.mind===s&&c.look.at(o),f=h&&n.groups.get(h.group);if(!h||!f)continue;let l=c.pose(i),d=this.#n.project(l);if(!this.#n.shows(d,e*2))continue;let u=ct(f);t.globalAlpha=
h.state||!(s||u)?.45:1,t.fillStyle=r?f.colour:n.colourOf(c.mind?.running(o)?.action);let p=s?l.facing*this.#n.down:0;lt(t,ht(f),d,u?e+2:e,p),u&&L(t,h.label,d.x+e*1.5+7,d.y-12,f.colour)}t.globalAlpha=1}#m(){let t=this.#t,{trace:e,frame:s,body:n}=t,{pointer:o,width:i}=this.#e,r=o&&this.#h(o.x,o.y),c=m("tip");if(c.hidden=!r,!r)return;let h=r.mind?.running(s)?.action,f=h?[" ",T(h,t.colourOf(h))]:[];if(c.
replaceChildren(y("div","",y("b","",r.name(s)),...f)),n?.mind&&n!==r&&n.look.at(s)){let[l,d]=B(e,n,r,s),u=O(n.distance(r,s));c.append(y("div","faint",`${u} from ${n.name(s)}`),y("div","",T(l,E(l)),` ${d}`))}c.style.left=`${Math.max(0,Math.min(o.x+16,i-c.offsetWidth-8))}px`,c.style.top=`${Math.max(0,o.y-c.offsetHeight-10)}px`}};function I(a,t){let e=0,s=a.length;for(;e<s;){let n=e+s>>>1;a[n]<=t?e=n+1:s=n}return e-1}var b=class{frames=[];values=[];set(t,e){this.frames.push(t),this.values.push(e)}at(t){let e=I(this.frames,t);return e<0?void 0:this.values[e]}open(t,e){return this.frames.at(-1)!==t&&this.set(t,e),this.values[this.values.length-1]}};function S(a,t,e){let s=a.get(t);return s===void 0&&a.set(t,s=e()),s}var K=class{senses=new b;thinks=[];candidates=new b;runs=new b;keys=new Map;goal=new b;verdicts=new b;judged=[];lastThink(t){return this.thinks[I(this.thinks,t)]}running(t){let e=this.runs.at(t);return e&&t<=e.to?e:void 0}perception(t){let e=new Map,{frames:s,values:n}=this.verdicts;for(let o=0,i=I(s,t);o<=i;++o){let r=this.judged[o];r?n[o]&&r.stayed(s[o],t)?e.set(r,n[o]):e.delete(r):e.clear()}return e}},
P=class{look=new b;height=new b;mind;#t=[];#e=[];#n=[];constructor(t){this.id=t}move(t,e,s,n){this.#e.push(t),this.#n.push(e,s,n)}leave(t){this.#t.push(t),this.look.set(t,void 0);let e=this.mind?.runs.values.at(-1);e?.to===1/0&&(e.to=t-1)}stayed(t,e){return I(this.#t,t)===I(this.#t,e)}pose(t){let e=Math.floor(t),s=Math.max(0,I(this.#e,e)),n=s*3,o=this.#e[s+1]===e+1?n+3:n,i=this.#n;return{x:(i[n]+(i[o]-
i[n])*(t-e))/100,y:(i[n+1]+(i[o+1]-i[n+1])*(t-e))/100,facing:i[n+2]*Math.PI/180}}distance(t,e){let[s,n]=[this.pose(e),t.pose(e)],o=(t.height.at(e)??0)-(this.height.at(e)??0);return Math.hypot(n.x-s.x,n.y-s.y,o)}name(t){return`${(this.look.at(t)??this.look.values[0])?.label} ${this.id}`}},Z=class{title="";tickSeconds=.1;kinds=[];damage="";ticks=[];bodies=new Map;walls=new b;nodes=new Map;treeEdits=[];queues=new Map;messages=new Map;noises=new Map;kindNames(t){
let e=[];for(let s=0;s<32;++s)t>>>s&1&&e.push(this.kinds[s]||`kind ${s}`);return e}node(t,e){return this.nodes.get(t)?.at(e)}nodeOf(t,e){for(let[s,n]of this.nodes)if(n.at(e)?.body===t)return s}countActions(){let t=this.ticks.length,e=new Map;for(let{mind:s}of this.bodies.values())s?.runs.values.forEach((n,o,i)=>{let r=e.get(n.action)??new Int32Array(t);e.set(n.action,r);let c=Math.min(n.to+1,i[o+1]?.
from??t);n.from<t&&++r[n.from],c<t&&--r[c]});return[...e].map(([s,n])=>{let o=n[0];for(let i=1;i<t;++i)o+=n[i]+=n[i-1];return{action:s,count:n,total:o}}).sort((s,n)=>n.total-s.total)}};var vt=6,_t=600;function F(a,t,...e){return Object.assign(y("section","",y("h3","",t),...e),{id:a})}function q(a,t){if(a.length===0)return y("p","faint",t);let e=s=>y("tr","",...s.map(n=>y("td","",...n)));return y("table","",...a.map(e))}var tt=class{#t;#e=[];constructor(t){this.#t=t,m("details").onpointerdown=()=>t.pauseAt(t.frame)}draw(){let{trace:t,frame:e,body:s,subject:n,node:o}=this.#t,i=[e,
s,n,o];if(this.#e.length&&i.every((c,h)=>c===this.#e[h]))return;this.#e=i;let r=s?this.#s(s):[];o!==void 0&&(s||r.push(y("h2","",t.node(o,e)?.name??"A removed node")),r.splice(s?4:1,0,...this.#a(o))),m("details").replaceChildren(...r),m("help").hidden=r.length>0}#n(t){let e=this.#t;return t.map(s=>typeof s=="string"?s:s instanceof P?_(s.name(e.frame),()=>e.select(s)):T(s.action,e.colourOf(s.action)))}#s(t){
let{trace:e,frame:s,subject:n}=this.#t,{mind:o}=t,i=mt(e,t,s).map(d=>y("p","",...this.#n(d)));if(n){let[d,u]=B(e,t,n,s),p=this.#n([W(d)?"It noticed ":"It missed ",n]);i.push(y("p","answer",...p,`: ${u}.`))}let r=[y("h2","",t.name(s)),this.#i(t),F("why","Why",...i)],c=o?.lastThink(s);if(!o||c===void 0||!t.look.at(s))return r;let h=(o.candidates.at(s)??[]).map(d=>[this.#n([d]),[y("span","faint",`${d.
source} \xB7 ${d.priority}`)],[y("span",d.outcome==="won"?"won":"",rt(d))]]),f=[...o.keys].map(([d,u])=>{let p=this.#n(at(e,t,d,c));return[[d],[y("span",u.at(c)===void 0?"faint":"",...p)]]}),l=[...o.perception(c)].map(([d,u])=>({other:d,verdict:u,range:t.distance(d,c)})).sort((d,u)=>Number(W(u.verdict))-Number(W(d.verdict))||d.range-u.range).map(({other:d,verdict:u,range:p})=>[this.#n([d]),[O(p)],
[T(u,E(u))],[y("span","faint",B(e,t,d,s,u)[1])]]);return[...r,F("candidates","Queue of candidates",q(h,"Nothing was offered.")),F("blackboard","Blackboard",q(f,"It has no keys.")),F("perception","Perception",q(l,"Nothing of interest is in range."))]}#i(t){let{trace:e,frame:s}=this.#t;if(!t.look.at(s))return y("p","facts");let n=t.pose(s),o=t.look.at(s-1)?t.pose(s-1):n,i=Math.hypot(n.x-o.x,n.y-o.y)/
e.tickSeconds,r=[`at ${n.x.toFixed(1)}, ${n.y.toFixed(1)}`,`${i.toFixed(1)} m/s`],c=t.mind?.goal.at(s)?.status;c&&c!=="moving"&&r.push(c);let h=t.mind?.senses.at(s);return h&&r.push(`sees ${h.sight} m, ${h.fov}\xB0`,`hears ${h.hearing} m`),y("p","facts",r.join(" \xB7 "))}#o(t){let e=this.#t,s=e.trace.node(t,e.frame),n=s?.name||s?.body?.name(e.frame)||`node ${t}`;return _(n,()=>e.selectNode(t))}#a(t){
let{trace:e,frame:s}=this.#t,n=e.node(t,s);if(!n)return[];let o=[[["Node"],[this.#o(t)]]];return n.parent>=0&&o.push([["Reports to"],[this.#o(n.parent)]]),n.state&&o.push([["State"],[T(n.state,g.sight)]]),(e.queues.get(t)?.at(s)??[]).forEach((i,r)=>{let c=y("span","faint",` ${i.source} \xB7 ${i.priority}`);o.push([[r?"":"Queue"],[...this.#n([i]),c]])}),[F("command","Command",q(o,"")),F("messages",
"Orders and reports",q(this.#c(t),"None lately."))]}#c(t){let e=this.#t,{trace:s}=e,n=[],o=e.frame-_t;for(let i=e.frame;i>o&&n.length<vt;--i){let r=s.messages.get(i)?.filter(h=>h.from===t||h.to===t),c=Map.groupBy(r??[],h=>[h.from===t,h.type,h.name,h.detail].join());for(let h of c.values()){let{from:f,to:l,type:d,name:u,detail:p}=h[0],k=f===t,A=h.length>1?R(h.length,"node"):this.#o(k?l:f);n.push([[
_(String(s.ticks[i]),()=>e.pauseAt(i))],[T(d,N(d))],[`${u} ${p} `,y("span","faint",k?"to ":"from "),A]])})wits",
R"wits(}return n.slice(0,vt)}};var w=class extends Error{},Gt="ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",Jt=Int8Array.from({length:128},(a,t)=>Gt.indexOf(String.fromCharCode(t)));function ft(a,t){if(Array.isArray(a)&&a.every(Number.isSafeInteger))return a;if(typeof a!="string")throw new w(`"${t}" is not a list of whole numbers`);let e=[],s=0,n=1;for(let o=0;o<a.length;++o){let i=Jt[a.charCodeAt(o)]??-1;if(i<
0||n>2**45)throw new w(`"${t}" has a bad digit at ${o+1}`);s+=(i&31)*n,n*=32,i<32&&(e.push(s&1?(1-s)/2:s/2),s=0,n=1)}if(n!==1)throw new w(`"${t}" stops in the middle of a number`);return e}function $t(a){let t=0;for(let e of a)t=Math.imul(t,31)+e+1|0;return t}var St=8192,et=class{#t=[];#e=new Map;#n="";#s=0;#i=0;#o;constructor(t){this.#o=t}#a=[["gone",1,t=>this.#m(t[0])],["bodies",6,t=>this.#y(t)],["moves",4,t=>this.#w(t)],["heights",2,t=>this.#l(t[0]).body.height.set(this.#s,t[1]/100)],["thinks",1,t=>this.#k(t[0])],["senses",5,t=>this.#x(t)],["verdicts",3,t=>this.#p(t[0],this.#l(t[1]).body,this.#r(t[2]))],["values",3,t=>this.#g(t,t[2]<0?void 0:this.#r(
t[2]))],["sightings",6,t=>this.#g(t,this.#b(t))],["candidates",6,t=>this.#M(t)],["actions",3,t=>this.#v(t)],["goals",4,t=>this.#$(t)],["nodes",5,t=>this.#S(t)],["queues",4,t=>this.#A(t)],["messages",5,t=>this.#T(t)],["noises",3,t=>this.#C(t)]];read(t){let{tick:e,texts:s=[]}=t;if(typeof e!="number"||!Number.isSafeInteger(e))throw new w('"tick" is missing or is not a whole number');if(!Array.isArray(
s)||s.some(r=>typeof r!="string"))throw new w('"texts" is not a list of strings');let n=this.#a.map(([r])=>ft(t[r]??"",r)),o=n.reduce((r,c)=>r+$t(c),e)>>>0;if((t.check??o)!==o)throw new w("its checksum does not match");this.#s=this.#o.ticks.length,this.#i=e;let i=new Set(t.restart?this.#c():[]);t.restart&&(this.#t=[],this.#e.clear());for(let r of s)this.#t.push(r);t.walls&&this.#u(t.walls),this.#a.
forEach(([r,c,h],f)=>{let l=n[f];if(l.length%c)throw new w(`"${r}" stops in the middle of a row`);let d=new Array(c).fill(0);for(let u=0;u<l.length;u+=c){d[0]+=l[u];for(let p=1;p<c;++p)d[p]=l[u+p];h(d)}});for(let r of t.restart?this.#c():[])i.delete(r);for(let r of i)r.leave(this.#s);this.#o.ticks.push(e)}#c(){return[...this.#e.values()].map(({body:t})=>t)}#r(t){let e=t===-1?"":this.#t[t];if(e===void 0)
throw new w(`it uses text ${t}, which was never given`);return e}#l(t){let e=this.#e.get(t);if(!e)throw new w(`it uses body ${t}, which was never declared`);return e}#f(t){return t===-1?void 0:this.#l(t).body}#h(t){return this.#l(t).body.mind??=new K}#d(t,e,s){let{x:n,y:o}=this.#l(t);return{x:(n+e)/100,y:(o+s)/100}}#u(t){if(JSON.stringify(t)===this.#n)return;this.#n=JSON.stringify(t);let[e,s,n,o,i]=[
"x","y","cell","width","height"].map(h=>{let f=t[h];if(typeof f=="number"&&Number.isFinite(f))return f;throw new w(`the walls have no "${h}"`)});if(![o,i].every(h=>Number.isInteger(h)&&h>0&&h<=St)||n<=0)throw new w(`the walls are not 1 to ${St} cells a side`);let c=ft(t.runs,"runs");if(c.some(h=>h<0)||c.reduce((h,f)=>h+f,0)!==o*i)throw new w("the walls' runs do not fill their grid");this.#o.walls.
set(this.#s,{x:e,y:s,cell:n,width:o,height:i,runs:c})}#m(t){this.#l(t).body.leave(this.#s),this.#e.delete(t)}#y([t,e,s,n,o,i]){let r=String((BigInt(e)<<32n)+BigInt(s)),c=S(this.#o.bodies,r,()=>new P(r));this.#e.get(t)?.body!==c&&(this.#e.set(t,{body:c,x:0,y:0,degrees:0,restarted:!0}),c.move(this.#s,0,0,0));let h=this.#r(o),f=this.#o.kindNames(n),l=h||f[0]||"body",d=f.filter(p=>p.toLowerCase()!==l.
toLowerCase()),u=d.length?`${l} (${d.join(", ")})`:l;c.look.set(this.#s,{kinds:n,species:h,state:this.#r(i),label:l,group:u}),h&&(c.mind??=new K)}#w(t){let e=this.#l(t[0]);e.body.move(this.#s,e.x+=t[1],e.y+=t[2],e.degrees+=t[3])}#k(t){let e=this.#l(t);this.#h(t).thinks.push(this.#s),e.restarted&&this.#p(t,void 0,""),e.restarted=!1}#x([t,e,s,n,o]){if(s<0||n<0||o<0)throw new w("it has a negative sen\
se");let i={interests:e,sight:s/100,fov:n,hearing:o/100};this.#h(t).senses.set(this.#s,i)}#p(t,e,s){let n=this.#h(t);n.verdicts.set(this.#s,s),n.judged.push(e)}#b([t,,e,s,n,o]){let i=this.#f(e);return s<0&&i?{target:i}:{target:i,memory:{...this.#d(t,n,o),tick:this.#i-s}}}#g(t,e){S(this.#h(t[0]).keys,this.#r(t[1]),()=>new b).set(this.#s,e)}#M([t,e,s,n,o,i]){let r=this.#h(t).candidates.open(this.#s,
[]);e<0||r.push({action:this.#r(e),source:this.#r(s),priority:n,outcome:this.#r(o),detail:this.#r(i)})}#v([t,e,s]){let{runs:n}=this.#h(t),[o,i]=[this.#r(e),this.#r(s)],r=n.values.at(-1),c=r?.to===1/0?r:void 0;if(i==="running"&&c?.action===o)return;let h=i==="entered"||i==="running";if(c&&Object.assign(c,{to:this.#s,reason:h?"":i}),!h)return;let f=i==="entered";n.set(this.#s,{action:o,from:this.#s,
to:1/0,reason:"",entered:f})}#$([t,e,s,n]){let{x:o,y:i}=this.#d(t,s,n),r=e<0?void 0:{x:o,y:i,status:this.#r(e)};this.#h(t).goal.set(this.#s,r)}#S([t,e,s,n,o]){let{nodes:i,treeEdits:r}=this.#o,c={parent:e,name:this.#r(s),body:this.#f(n),state:this.#r(o)};S(i,t,()=>new b).set(this.#s,s<0?void 0:c),r.at(-1)!==this.#s&&r.push(this.#s)}#A([t,e,s,n]){let o=S(this.#o.queues,t,()=>new b).open(this.#s,[]);
e<0||o.push({action:this.#r(e),source:this.#r(s),priority:n})}#T([t,e,...s]){let[n,o,i]=s.map(r=>this.#r(r));S(this.#o.messages,this.#s,()=>[]).push({from:t,to:e,type:n,name:o,detail:i})}#C([t,e,s]){let n={x:t/100,y:e/100,radius:Math.abs(s)/100};S(this.#o.noises,this.#s,()=>[]).push(n)}};var st=1;function At(a){try{let t=JSON.parse(a);return t instanceof Object&&!Array.isArray(t)?t:void 0}catch{return}}function Wt(a){if(!a)throw new w("This is not a wits trace: its first line is not a JSON object.");if(a.format!=="wits-trace")throw new w('This is not a wits trace: its first line has no "format": "wits-trace".');let{version:t,title:e="",tick_seconds:s,kinds:n=[]}=a;if(typeof t=="nu\
mber"&&t>st)throw new w(`This trace is version ${t}, newer than the version ${st} that this page reads. Open it with the inspector of the wits that wrote it.`);let o=i=>new w(`The trace's first line is damaged: ${i}.`);if(t!==st)throw o(`"version" is not ${st}`);if(typeof s!="number"||!(s>0&&s<1/0))throw o('"tick_seconds" is not a positive number');if(typeof e!="string")throw o('"title" is not a s\
tring');if(!Array.isArray(n)||n.some(i=>typeof i!="string"))throw o('"kinds" is not a list of strings');return Object.assign(new Z,{title:e,tickSeconds:s,kinds:n})}function Vt(a){let t=/^\s*<[^]*type="application\/x-wits-trace">\s*/.exec(a);return t?a.slice(t[0].length).split("<",1)[0]:a}function Tt(a){let t=Vt(a).split(/\r\n?|\n/).map(r=>r.trim()),e=t.findIndex(Boolean);if(e<0)throw new w("There \
is no trace in this file.");let s=Wt(At(t[e])),n=new et(s),o=e+1,i=!1;try{for(;o<t.length;++o){if(!t[o])continue;let r=At(t[o]);if(!r)throw new w("it is not a whole JSON object");if(i)throw new w("it comes after the closing line");if(i="ticks"in r,!i)n.read(r);else if(r.ticks!==s.ticks.length)throw new w(`it counts ${r.ticks} ticks, but ${s.ticks.length} came before`)}i||(s.damage="The trace is cu\
t short: it has no closing line.")}catch(r){if(!(r instanceof w))throw r;s.damage=`Line ${o+1} of the trace is damaged: ${r.message}.`}if(s.ticks.length===0)throw new w(s.damage||"The trace holds no ticks.");return s}var nt=class{time=0;playing=!1;body;#t;subject;#e;constructor(t,e){this.trace=t,this.#e=e,this.lastFrame=t.ticks.length-1,this.actions=t.countActions(),this.actionColours=it(this.actions.map(({action:i})=>i));let s=new Map;for(let i of t.bodies.values())for(let r of i.look.values){if(!r)continue;let c=()=>({members:new Set,creature:!!r.species});S(s,r.group,c).members.add(i)}let n=[...s].sort(([,i],[
,r])=>Number(r.creature)-Number(i.creature)||r.members.size-i.members.size),o=it(n.map(([i])=>i));this.groups=new Map(n.map(([i,{members:r,creature:c}],h)=>[i,{rank:h,creature:c,size:r.size,colour:o.get(i)??g.faint}]))}get frame(){return Math.floor(this.time)}get node(){return this.body?this.trace.nodeOf(this.body,this.frame):this.#t}colourOf(t){return t!==void 0&&this.actionColours.get(t)||g.faint}seek(t){
this.time=Math.max(0,Math.min(this.lastFrame,t)),this.time===this.lastFrame&&(this.playing=!1),this.#e()}pauseAt(t){this.playing=!1,this.seek(t)}togglePlay(){this.playing=!this.playing,this.seek(this.playing&&this.frame===this.lastFrame?0:this.frame)}skip(t){let e=this.body?.mind?.runs.frames??[],s=t>0?e.find(n=>n>this.frame):e.findLast(n=>n<this.frame);s!==void 0&&this.pauseAt(s)}select(t,e){this.
body=t,this.#t=e,this.subject=void 0,this.#e()}selectNode(t){this.select(this.trace.node(t,this.frame)?.body,t)}findAction(t){let e=this.lastFrame+1,s;for(let n of this.trace.bodies.values())for(let o of n.mind?.runs.values??[]){let i=(o.from-this.frame-1+e)%e;o.action===t&&i<(s?.wait??e)&&(s={body:n,run:o,wait:i})}s&&(this.select(s.body),this.pauseAt(s.run.from))}ask(t){this.subject=t,this.#e()}};var j=22,Xt=18,Yt=16,Qt=8,Ct=60,Zt=1,ot=class{#t;#e;#n=new Map;#s=[];#i=new Map;#o=NaN;#a=0;#c;constructor(t,e){this.#t=t;let s=m("tree",HTMLCanvasElement);this.#e=new C(s,e,{drag:(n,o)=>this.#a-=o,zoom:n=>this.#a-=Math.log(n)*400,click:(n,o)=>{let i=this.#s[Math.floor((o+this.#a)/j)];i&&(i.children&&(!i.open||n<this.#f(i.node).x+8)&&(this.#n.set(i.node,!i.open),this.#o=NaN),t.selectNode(i.node))}})}#r(){
let{trace:t,frame:e}=this.#t,s=new Map;for(let[r,c]of t.nodes){let h=c.at(e);h&&S(s,t.node(h.parent,e)?h.parent:-1,()=>[]).push(r)}let n=r=>s.get(r)??[],o=0;for(let r=n(-1),c=r.length;r.length&&c<=Ct;)r=r.flatMap(n),c+=r.length,c<=Ct&&++o;this.#s=[],this.#i.clear();let i=n(-1).map(r=>({node:r,depth:0}));i.reverse();for(let r;r=i.pop();){let{node:c,depth:h}=r;if(this.#i.has(c))continue;let f=this.#n.
get(c)??h<o;if(this.#i.set(c,this.#s.length),this.#s.push({node:c,depth:h,children:n(c).length,open:f}),!!f)for(let l of n(c).toReversed())i.push({node:l,depth:h+1})}}#l(){let{trace:t,frame:e,node:s}=this.#t,n=s!==this.#c&&s!==void 0;if(this.#c=s,n&&!this.#i.has(s)){let c=t.node(s,e)?.parent??-1;for(let h=t.nodes.size;c>=0&&h>0;--h)this.#n.set(c,!0),c=t.node(c,e)?.parent??-1;this.#o=NaN}let o=I(t.
treeEdits,e);o!==this.#o&&this.#r(),this.#o=o;let{height:i}=this.#e,r=n&&this.#i.has(s)?this.#f(s).y:i/2;(r<0||r>i)&&(this.#a+=r-i/2),this.#a=Math.max(0,Math.min(this.#a,this.#s.length*j-i))}#f(t){let e=this.#i.get(t)??0;return{x:Yt+Math.min(this.#s[e].depth,Qt)*Xt,y:(e+.5)*j-this.#a}}#h(t,e){let[s,n]=[this.#f(t),this.#f(e)];return[s,{x:s.x,y:n.y},n]}draw(){let{trace:t,frame:e}=this.#t;if(t.nodes.
size===0)return;let s=this.#e.begin();this.#l();let n=Math.floor(this.#a/j),o=this.#s.slice(n,n+Math.ceil(this.#e.height/j)+1),i=new Set;for(let c=this.#s.length-1;c>=n;--c){let{node:h}=this.#s[c],f=t.node(h,e)?.parent??-1,l=c>=n+o.length;!this.#i.has(f)||l&&i.has(f)||(i.add(f),$(s,this.#h(f,h)),x(s,g.line,1))}let r=this.#d();for(let c of o)this.#u(s,c,r.get(c.node));this.#m(s)}#d(){let{trace:t,frame:e}=this.#t,
s=Math.min(60,Math.ceil(Zt/t.tickSeconds)),n=new Map;for(let o=s-1;o>=0;--o)for(let i of t.messages.get(e-o)??[]){let r=i.type==="order"?i.to:i.from;this.#i.has(r)&&n.set(r,{message:i,fade:1-.6*o/s})}return n}#u(t,e,s){let n=this.#t,o=n.trace.node(e.node,n.frame);if(!o)return;let i=this.#f(e.node);e.node===this.#c&&(t.fillStyle="#ffffff1c",t.fillRect(0,i.y-j/2,this.#e.width,j));let r=o.body?.mind?.
running(n.frame)?.action,c=n.colourOf(r);v(t,i,e.children?5:3.5),t.fillStyle=o.body?c:g.outside,t.fill(),x(t,c,1.5);let h=i.x+11,f=(l,d)=>{L(t,l,h,i.y,d),h+=t.measureText(l).width+7};if(f(o.name||o.body?.name(n.frame)||`node ${e.node}`,g.text),e.children&&!e.open&&f(`+${e.children}`,g.faint),o.state&&f(`[${o.state}]`,g.sight),s){let{type:l,name:d,detail:u}=s.message;t.globalAlpha=s.fade,f(`${l==="\
order"?"\u2193":"\u2191"} ${d} ${u}`,N(l)),t.globalAlpha=1}else r&&!o.state&&f(r,g.faint)}#m(t){let{trace:e,frame:s,time:n,playing:o}=this.#t;for(let{from:i,to:r,type:c}of e.messages.get(s)??[]){if(!this.#i.has(i)||!this.#i.has(r))continue;let h=c==="order",f=h?this.#h(i,r):this.#h(r,i);$(t,f),x(t,`${N(c)}b0`,1.5);let[l,d,u]=f,[p,k]=[d.y-l.y,u.x-d.x],A=o?n-s:.5,M=(h?A:1-A)*(p+k);v(t,{x:l.x+Math.max(
0,M-p),y:l.y+Math.min(M,p)},3.5),t.fillStyle=N(c),t.fill()}}};var Nt,dt=!1;function z(){dt||(dt=!0,requestAnimationFrame(a=>{dt=!1,Nt?.(a)}))}function Ot(a){m("notice").textContent=a,m("notice").hidden=!a}function te(a){let t=[...a.bodies.values()].filter(i=>i.mind).length,e=R(a.ticks.length,"tick");Ot(a.damage&&`${a.damage} Showing the ${e} that could be read.`),document.title=a.title?`${a.title} \xB7 wits inspector`:"wits inspector",document.body.className=
"loaded",m("title").textContent=a.title,m("summary").textContent=`${R(t,"creature")} \xB7 ${e}`,m("tree-pane").hidden=a.nodes.size===0;let s=new nt(a,z),n=new V(s),o=[n,new G(s,z),new tt(s),new ot(s,z),new Q(s,z)];Nt=i=>{n.advance(i);for(let r of o)r.draw()},z()}async function jt(a){try{te(Tt(await a()))}catch(t){document.body.className||="empty",Ot(t instanceof Error?t.message:String(t))}}function It(a){
a&&jt(async()=>{let t=new Uint8Array(await a.arrayBuffer()),e=t[0]===255&&t[1]===254;return new TextDecoder(e?"utf-16le":"utf-8").decode(t)})}document.addEventListener("DOMContentLoaded",()=>{let a=m("file",HTMLInputElement);a.onchange=()=>{It(a.files?.[0]),a.value=""},m("open").onclick=m("choose").onclick=()=>a.click(),document.ondragover=s=>s.preventDefault(),document.ondrop=s=>{s.preventDefault(),
It(s.dataTransfer?.files[0])},new ResizeObserver(z).observe(m("map"));let t=m("trace"),e=t.textContent?.trimStart();t.remove(),e?jt(()=>e):document.body.className="empty"});})();
</script>
<script id="trace" type="application/x-wits-trace">)wits"};

inline constexpr std::string_view page_after_trace = R"wits(</script>
</body>
</html>
)wits";

}  // namespace wits::detail
// clang-format on
