# Frozen. Every release must open this file, so never change it: add another for a later format.
apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2024-05-01T11:30:00Z"
serverVersion: v1.34.3
clientOffset:
  seconds: -600.0
  error: 0.5
defaultNamespace: shop
catalog:
  added:
  - {group: example.com, version: v1, kind: Widget, plural: widgets, namespaced: true, singular: widget, shortNames: [wd], categories: [], hasStatus: true, verbs: [get, list, watch]}
  absent:
  - deviceclasses.resource.k8s.io
  unavailable:
  - metrics.k8s.io/v1beta1
reads:
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop, labels: app=web}, found: [shop/web-2, shop/web-1]}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop, name: web-1}}
- {apiVersion: v1, kind: Event, coverage: likely, query: {namespace: shop, fields: involvedObject.uid=u1}}
- {apiVersion: v1, kind: Secret, coverage: none, query: {namespace: shop, name: db}}
- {apiVersion: v1, kind: ConfigMap, coverage: complete, query: {namespace: shop, name: settings}}
- {apiVersion: v1, kind: Node, coverage: complete, failure: {message: nodes is forbidden, status: 403}}
probes:
- {apiVersion: example.com/v1, kind: Widget, answer: {status: 500, message: conversion webhook failed}}
logs:
- namespace: shop
  pod: web-1
  container: app
  previous: true
  text: |
    starting
    panic: no database
- namespace: shop
  pod: web-1
  container: app
  failure:
    message: logs are forbidden
    status: 403
notices:
- code: IncompleteSnapshot
  message: dump.json is cut short in the middle of a log
attachments:
  example:
    count: 1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-1
    namespace: shop
    uid: u1
    labels:
      app: web
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-2
    namespace: shop
    uid: u2
    labels:
      app: web
